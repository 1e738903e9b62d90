package org.potentia.solver;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.List;
import org.potentia.lanes.LaneArray;
import org.potentia.lanes.LaneType;
import org.potentia.model.Mdp;

/** One thread's means to compare actions by the expected value of their next state. */
public final class Lookahead {
  private final Structure structure;
  private final Mdp mdp;
  private final LookaheadKernel kernel;
  private final LaneArray best;

  /** The states at which the last ranking left some call open. */
  private final IntArrayList undecided = new IntArrayList();

  public Lookahead(Structure structure, LaneArray values) {
    this.structure = structure;
    this.mdp = structure.mdp();
    int rowBytes = values.type().address(values.vectorsPerRow());
    long[] steps =
        structure.once(List.of(Lookahead.class, rowBytes), long[].class, () -> steps(rowBytes));
    this.kernel = LookaheadKernel.of(values.type(), mdp, steps);
    this.best = values.blank();
  }

  /** By transition: its target's address; its own state's, plus 1 if it ends a choice. */
  private long[] steps(int rowBytes) {
    long[] steps = new long[mdp.transitionCount()];
    for (int state = 0; state < mdp.stateCount(); state++) {
      for (int choice = mdp.firstChoice(state); choice < mdp.endChoice(state); choice++) {
        for (int t = mdp.firstTransition(choice); t < mdp.endTransition(choice); t++) {
          int last = t + 1 == mdp.endTransition(choice) ? 1 : 0;
          steps[t] =
              LaneType.pack(
                  structure.row(mdp.target(t)) * rowBytes, structure.row(state) * rowBytes + last);
        }
      }
    }
    return steps;
  }

  /** Each state's best expected next value, as last found or inferred. */
  LaneArray best() {
    return best;
  }

  /** Sets {@link #best} from the transitions. */
  void findBest(LaneArray values) {
    kernel.findBest(values, best);
  }

  /** Sets {@link #best} to (W - (1-γ) r) / γ, which is faster. */
  void inferBest(LaneArray values, LaneArray rewards, double gamma) {
    kernel.combine(values, 1 / gamma, rewards, (gamma - 1) / gamma, best);
  }

  /** See {@link Ranker#rank}. */
  public void rank(LaneArray values, double valueBound, int lanes, long[] sure, long[] possible) {
    findBest(values);
    rankAll(values, 2 * (valueBound + rounding()), lanes, sure, possible);
  }

  /** A bound on the rounding of one expected next value. */
  double rounding() {
    return (structure.longestChoice() + 4) * best.type().roundoff();
  }

  /**
   * Ranks every state's actions against {@link #best}, and returns whether all calls were decided.
   *
   * @param doubt a bound on the error of how far an action is behind the best
   */
  boolean rankAll(LaneArray values, double doubt, int lanes, long[] sure, long[] possible) {
    undecided.clear();
    if (kernel.mark(0, mdp.choiceCount(), values, best, doubt, sure, possible) << -lanes != 0) {
      for (int state = 0; state < mdp.stateCount(); state++) {
        if (!settle(state, lanes, sure, possible)) {
          undecided.add(state);
        }
      }
    }
    return undecided.isEmpty();
  }

  /** Like {@link #rankAll}, for just the states that were left undecided. */
  boolean rankAgain(LaneArray values, double doubt, int lanes, long[] sure, long[] possible) {
    undecided.removeIf(
        (int state) -> {
          kernel.mark(
              mdp.firstChoice(state), mdp.endChoice(state), values, best, doubt, sure, possible);
          return settle(state, lanes, sure, possible);
        });
    return undecided.isEmpty();
  }

  /** An action that alone may be optimal surely is. Returns whether that decides the state. */
  private boolean settle(int state, int lanes, long[] sure, long[] possible) {
    long some = 0;
    long several = 0;
    for (int choice = mdp.firstChoice(state); choice < mdp.endChoice(state); choice++) {
      several |= some & possible[choice];
      some |= possible[choice];
    }
    long open = 0;
    for (int choice = mdp.firstChoice(state); choice < mdp.endChoice(state); choice++) {
      sure[choice] |= possible[choice] & ~several;
      open |= sure[choice] ^ possible[choice];
    }
    return open << -lanes == 0;
  }
}
