package org.potentia.internal.solver;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import org.jspecify.annotations.Nullable;
import org.potentia.internal.lanes.LaneArray;
import org.potentia.model.Mdp;

/** One thread's means to compare actions by the expected value of their next state. */
public final class Lookahead {
  /** How many states are cleared at a time by counting their marks. */
  private static final int TILE = 32;

  private final Structure structure;
  private final Mdp mdp;
  private final LaneArray best;
  private @Nullable LookaheadKernel expectations;
  private @Nullable LookaheadKernel differences;
  private @Nullable LookaheadTable differenceTable;

  /** The states at which the last ranking left some lane several actions. */
  private final IntArrayList contested = new IntArrayList();

  public Lookahead(Structure structure, LaneArray values) {
    this.structure = structure;
    this.mdp = structure.mdp();
    this.best = values.blank();
  }

  /** After {@link #findBest}, each state's best expected next value. */
  public LaneArray best() {
    return best;
  }

  public void findBest(LaneArray values) {
    expectations().findBest(0, mdp.choiceCount(), values, best);
  }

  /** Replaces the values by a weighted sum of their best expectations and the rewards. */
  public void backUp(LaneArray values, double later, LaneArray rewards, double now) {
    findBest(values);
    expectations().combine(best, later, rewards, now, values);
  }

  /** A bound on the rounding of one expected next value, of its probabilities too. */
  public double rounding() {
    double slack = mdp.isDeterministic() ? 0 : 2 * LookaheadTable.SLACK;
    return (structure.longestChoice() + 4) * best.type().roundoff()
        + structure.fractionError()
        + slack;
  }

  /**
   * Ranks every state's actions by values with this error, as {@link Ranker#rank} does. Returns the
   * lanes in which some state has more than one possible action, not counting twins.
   */
  public long rank(LaneArray values, double valueBound, int lanes, long[] sure, long[] possible) {
    compare(0, mdp.choiceCount(), values, valueBound, possible);
    return settleAll(lanes, sure, possible);
  }

  /**
   * Likewise by a batch's optimal values, from which the best next value follows as (W - (1-γ) r) /
   * γ. That saves a pass.
   *
   * @param inputError how far the values may be from those of the exact model, beyond their bound
   */
  public long rank(Batch batch, double inputError, int lanes, long[] sure, long[] possible) {
    double gamma = batch.problem.gamma();
    if (!batch.problem.dividesByGamma() || !differenceTable().holdsExpectations()) {
      return rank(batch.values, batch.valueBound() + inputError, lanes, sure, possible);
    }
    double doubt = (batch.valueBound() + rounding()) * (1 + 1 / gamma) + 2 * inputError;
    expectations().combine(batch.values, 1 / gamma, batch.rewards, (gamma - 1) / gamma, best);
    expectations().mark(0, mdp.choiceCount(), batch.values, best, 1, doubt, possible);
    return settleAll(lanes, sure, possible);
  }

  /** Like {@link #rank}, for just the states that were left contested. */
  public long rankAgain(
      LaneArray values, double valueBound, int lanes, long[] sure, long[] possible) {
    int[] states = contested.toIntArray();
    contested.clear();
    long open = 0;
    int[] original = structure.twins().originals();
    for (int state : states) {
      compare(mdp.firstChoice(state), mdp.endChoice(state), values, valueBound, possible);
      open |= settle(state, original, -1L >>> -lanes, sure, possible);
    }
    return open;
  }

  /** Finds the {@link #best}, and marks the choices within a share of it plus the doubt. */
  public void markRelatively(LaneArray values, double share, double doubt, long[] possible) {
    findBest(values);
    expectations().mark(0, mdp.choiceCount(), values, best, 1 - share, doubt, possible);
  }

  /** See {@link LookaheadKernel#behind}. */
  public long behind(LaneArray values, int droppedBits, long[] possible) {
    return expectations().behind(values, best, droppedBits, possible);
  }

  /** Like {@link #rank}, given the marks of the possible choices. */
  public long settleAll(int lanes, long[] sure, long[] possible) {
    long wanted = -1L >>> -lanes;
    Twins twins = structure.twins();
    contested.clear();
    twins.clear(possible);
    System.arraycopy(possible, 0, sure, 0, sure.length);
    long open = 0;
    for (int from = 0; from < mdp.stateCount(); from += TILE) {
      int to = Math.min(from + TILE, mdp.stateCount());
      int count = 0;
      for (int choice = mdp.firstChoice(from), end = mdp.endChoice(to - 1);
          choice < end;
          choice++) {
        count += Long.bitCount(possible[choice] & wanted);
      }
      for (int state = from; state < to && count != lanes * (to - from); state++) {
        open |= settle(state, twins.originals(), wanted, sure, possible);
      }
    }
    twins.share(possible);
    twins.share(sure);
    return open;
  }

  private void compare(int from, int to, LaneArray values, double valueBound, long[] possible) {
    if (differences == null) {
      differences = LookaheadKernel.of(best.type(), differenceTable());
    }
    differences.findBest(from, to, values, best);
    differences.mark(from, to, values, best, 1, 2 * (valueBound + rounding()), possible);
  }

  private LookaheadTable differenceTable() {
    if (differenceTable == null) {
      differenceTable = LookaheadTable.differences(structure, best);
    }
    return differenceTable;
  }

  private LookaheadKernel expectations() {
    if (expectations == null) {
      expectations = LookaheadKernel.of(best.type(), LookaheadTable.expectations(structure, best));
    }
    return expectations;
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
