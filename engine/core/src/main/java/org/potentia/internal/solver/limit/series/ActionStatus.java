package org.potentia.internal.solver.limit.series;

import org.potentia.internal.solver.Ranker;
import org.potentia.internal.solver.Structure;
import org.potentia.internal.solver.Twins;
import org.potentia.internal.solver.ranking.ExactRanking;
import org.potentia.model.Mdp;

/**
 * For one sample, whether each action is still level with the best, is worse, or is too close for
 * doubles to tell, as the terms of a series are compared in turn. {@link Twins} count as worse
 * here, and are written as their originals are.
 */
public final class ActionStatus {
  /** Tied with the best in all terms so far. */
  public static final byte LEVEL = 0;

  public static final byte WORSE = 1;

  /** Too close to call, but not close enough for a tie. */
  public static final byte DOUBTFUL = 2;

  /**
   * A difference counts as real from this many times the noise, in case that was too low an
   * estimate.
   */
  static final double CLEAR = 32;

  /** By choice. */
  public final byte[] calls;

  private final Mdp mdp;

  /** The first choice with the same transitions as each. */
  private final int[] original;

  private final byte[] opening;

  public ActionStatus(Structure structure) {
    mdp = structure.mdp();
    original = structure.twins().originals();
    opening = new byte[mdp.choiceCount()];
    for (int choice = 0; choice < opening.length; choice++) {
      opening[choice] = original[choice] == choice ? LEVEL : WORSE;
    }
    calls = opening.clone();
  }

  int original(int choice) {
    return original[choice];
  }

  /** From now on, counts as worse the choices that are not possible in this lane. */
  public void restrict(long[] possible, int lane) {
    for (int choice = 0; choice < opening.length; choice++) {
      boolean open = original[choice] == choice && ((possible[choice] >>> lane) & 1) == 1;
      opening[choice] = open ? LEVEL : WORSE;
    }
  }

  /** Makes every possible choice level but the twins. */
  public void open() {
    System.arraycopy(opening, 0, calls, 0, calls.length);
  }

  /** Takes the calls of an exact ranking, by the terms up to the last. */
  public void adopt(ExactRanking exact, int lastTerm) {
    for (int choice = 0; choice < calls.length; choice++) {
      calls[choice] = exact.calls().isLevel(choice, lastTerm) ? opening[choice] : WORSE;
    }
  }

  public boolean hasDoubt() {
    return hasDoubt(0, calls.length);
  }

  private boolean hasDoubt(int fromChoice, int toChoice) {
    boolean doubt = false;
    for (int choice = fromChoice; choice < toChoice; choice++) {
      doubt |= calls[choice] == DOUBTFUL;
    }
    return doubt;
  }

  /** Sets the lane's bits as {@link Ranker#rank} does. A doubtful rival leaves no choice sure. */
  public void write(int lane, long[] sure, long[] possible) {
    for (int state = 0; state < mdp.stateCount(); state++) {
      boolean doubt = hasDoubt(mdp.firstChoice(state), mdp.endChoice(state));
      for (int choice = mdp.firstChoice(state); choice < mdp.endChoice(state); choice++) {
        boolean alive = calls[original[choice]] != WORSE;
        sure[choice] = Ranker.withLane(sure[choice], lane, alive && !doubt);
        possible[choice] = Ranker.withLane(possible[choice], lane, alive);
      }
    }
  }
}
