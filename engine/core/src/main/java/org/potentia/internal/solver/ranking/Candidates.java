package org.potentia.internal.solver.ranking;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.potentia.internal.solver.Ranker;
import org.potentia.internal.solver.Structure;
import org.potentia.model.Mdp;

/** The choices of one sample that doubles left open, and how each fares. */
public final class Candidates {
  /** Behind in no term. */
  static final int LEVEL = Integer.MAX_VALUE;

  /** By choice, the first term in which it is behind the policy's; -1 if ruled out beforehand. */
  final int[] behindFrom;

  /** The states with several candidates. */
  final IntArrayList contested = new IntArrayList();

  /** The states whose values can matter. */
  final boolean[] wanted;

  /** One of each state's candidates. */
  final int[] policy;

  private final Mdp mdp;
  private final int[] original;

  Candidates(Structure structure) {
    this.mdp = structure.mdp();
    this.original = structure.twins().originals();
    policy = new int[mdp.stateCount()];
    behindFrom = new int[mdp.choiceCount()];
    wanted = new boolean[mdp.stateCount()];
  }

  /** Whether the choice is level with the optimal policy's in all terms up to this one. */
  public boolean isLevel(int choice, int lastTerm) {
    return behindFrom[original[choice]] > lastTerm;
  }

  /** Leaves the lane's bit, in both arrays, on just the choices that are level in every term. */
  public void write(int lane, long[] sure, long[] possible) {
    for (int i = 0; i < contested.size(); i++) {
      int state = contested.getInt(i);
      for (int choice = mdp.firstChoice(state); choice < mdp.endChoice(state); choice++) {
        boolean optimal = isLevel(choice, ExactRanking.ALL_TERMS);
        sure[choice] = Ranker.withLane(sure[choice], lane, optimal);
        possible[choice] = Ranker.withLane(possible[choice], lane, optimal);
      }
    }
  }

  /** Takes a lane's possible choices, and gives the policy one of each state's. */
  void find(long[] possible, int lane, int @Nullable [] guess) {
    contested.clear();
    for (int state = 0; state < policy.length; state++) {
      int first = mdp.firstChoice(state);
      int end = mdp.endChoice(state);
      int count = 0;
      for (int choice = first; choice < end; choice++) {
        int candidate = original[choice] == choice ? (int) (possible[choice] >>> lane) & 1 : 0;
        behindFrom[choice] = candidate == 1 ? LEVEL : -1;
        policy[state] = candidate == 1 ? choice : policy[state];
        count += candidate;
      }
      if (count > 1) {
        if (guess != null && isLevel(guess[state], 0)) {
          policy[state] = original[guess[state]];
        }
        contested.add(state);
      }
    }
  }

  /** Whether some state has several level choices. */
  boolean haveRivals() {
    for (int i = 0; i < contested.size(); i++) {
      int state = contested.getInt(i);
      for (int choice = mdp.firstChoice(state); choice < mdp.endChoice(state); choice++) {
        if (choice != policy[state] && behindFrom[choice] == LEVEL) {
          return true;
        }
      }
    }
    return false;
  }

  int[] wantedStates() {
    return IntStream.range(0, wanted.length).filter(state -> wanted[state]).toArray();
  }

  /** All that candidates can lead to from the contested states. */
  void findWanted(int... alsoWanted) {
    Arrays.fill(wanted, false);
    var due = new IntArrayList(contested);
    due.addElements(0, alsoWanted);
    due.forEach(state -> wanted[state] = true);
    while (!due.isEmpty()) {
      int state = due.popInt();
      for (int choice = mdp.firstChoice(state); choice < mdp.endChoice(state); choice++) {
        int end = behindFrom[choice] < 0 ? 0 : mdp.endTransition(choice);
        for (int t = mdp.firstTransition(choice); t < end; t++) {
          if (!wanted[mdp.target(t)]) {
            wanted[mdp.target(t)] = true;
            due.push(mdp.target(t));
          }
        }
      }
    }
  }
}
