package org.potentia.internal.solver;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.List;
import org.potentia.internal.lanes.LaneArray;
import org.potentia.internal.lanes.LaneType;
import org.potentia.model.Mdp;

/** One thread's means to compare actions by the expected value of their next state. */
public final class Lookahead {
  private final Structure structure;
  private final Mdp mdp;
  private final LookaheadKernel kernel;
  private final LaneArray best;

  /** The states at which the last ranking left some lane several actions. */
  private final IntArrayList contested = new IntArrayList();

  public Lookahead(Structure structure, LaneArray values) {
    this.structure = structure;
    this.mdp = structure.mdp();
    this.kernel = LookaheadKernel.of(values.type(), mdp, steps(structure, values));
    this.best = values.blank();
  }

  /** By transition: its target's address; its own state's, plus 1 if it ends a choice. */
  static long[] steps(Structure structure, LaneArray values) {
    int rowBytes = values.type().address(values.vectorsPerRow());
    return structure.once(
        List.of(Lookahead.class, rowBytes), long[].class, () -> steps(structure, rowBytes));
  }

  private static long[] steps(Structure structure, int rowBytes) {
    Mdp mdp = structure.mdp();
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
  public LaneArray best() {
    return best;
  }

  /** Sets {@link #best} from the transitions. */
  public void findBest(LaneArray values) {
    kernel.findBest(values, best);
  }

  /** Replaces the values by a weighted sum of their best expectations and the rewards. */
  public void backUp(LaneArray values, double later, LaneArray rewards, double now) {
    findBest(values);
    kernel.combine(best, later, rewards, now, values);
  }

  /** Sets {@link #best} to (W - (1-γ) r) / γ, which is faster. */
  public void inferBest(LaneArray values, LaneArray rewards, double gamma) {
    kernel.combine(values, 1 / gamma, rewards, (gamma - 1) / gamma, best);
  }

  /**
   * Ranks every state's actions by values with this error, as {@link Ranker#rank} does. Returns the
   * lanes in which some state has more than one possible action, not counting twins.
   */
  public long rank(LaneArray values, double valueBound, int lanes, long[] sure, long[] possible) {
    findBest(values);
    return rankAll(values, 2 * (valueBound + rounding()), lanes, sure, possible);
  }

  /** See {@link LookaheadKernel#behind}. */
  public long behind(LaneArray values, long[] possible) {
    return kernel.behind(values, best, possible);
  }

  /** A bound on the rounding of one expected next value, of its probabilities too. */
  public double rounding() {
    return (structure.longestChoice() + 4) * best.type().roundoff() + structure.fractionError();
  }

  /**
   * Like {@link #rank}, against the {@link #best} in hand.
   *
   * @param doubt a bound on the error of how far an action is behind the best
   */
  public long rankAll(LaneArray values, double doubt, int lanes, long[] sure, long[] possible) {
    mark(values, 0, doubt, possible);
    return settleAll(lanes, sure, possible);
  }

  /** Marks the choices that trail the {@link #best} by less than a share of it plus the doubt. */
  public void mark(LaneArray values, double share, double doubt, long[] possible) {
    kernel.mark(0, mdp.choiceCount(), values, best, 1 - share, doubt, possible);
  }

  /** Like {@link #rank}, given the marks of the possible choices. */
  public long settleAll(int lanes, long[] sure, long[] possible) {
    long wanted = -1L >>> -lanes;
    long count = -structure.twins().share(possible, wanted);
    for (long marks : possible) {
      count += Long.bitCount(marks & wanted);
    }
    contested.clear();
    int[] original = structure.twins().originals();
    long open = 0;
    if (count == (long) lanes * mdp.stateCount()) {
      System.arraycopy(possible, 0, sure, 0, sure.length);
      return open;
    }
    for (int state = 0; state < mdp.stateCount(); state++) {
      open |= settle(state, original, wanted, sure, possible);
    }
    return open;
  }

  /** Like {@link #rankAll}, for just the states that were left contested. */
  public long rankAgain(LaneArray values, double doubt, int lanes, long[] sure, long[] possible) {
    int[] states = contested.toIntArray();
    contested.clear();
    int[] original = structure.twins().originals();
    long open = 0;
    for (int state : states) {
      int first = mdp.firstChoice(state);
      kernel.mark(first, mdp.endChoice(state), values, best, 1, doubt, possible);
      open |= settle(state, original, -1L >>> -lanes, sure, possible);
    }
    return open;
  }

  /** An action that alone may be optimal surely is. Returns the lanes that have several. */
  private long settle(int state, int[] original, long wanted, long[] sure, long[] possible) {
    long some = 0;
    long several = 0;
    for (int choice = mdp.firstChoice(state); choice < mdp.endChoice(state); choice++) {
      long marks = original[choice] == choice ? possible[choice] : 0;
      several |= some & marks;
      some |= marks;
    }
    for (int choice = mdp.firstChoice(state); choice < mdp.endChoice(state); choice++) {
      possible[choice] = possible[original[choice]];
      sure[choice] = possible[choice] & ~several;
    }
    if ((several & wanted) != 0) {
      contested.add(state);
    }
    return several & wanted;
  }
}
