package org.potentia.solver.limit;

import org.potentia.model.Mdp;
import org.potentia.solver.Ranker;

/**
 * What is known so far of each choice, while the terms of a series rank one sample's actions. A
 * choice with the same transitions as an earlier one of its state is that one's <em>twin</em>. It
 * takes no part, and shares the other's fate.
 */
final class Calls {
  /** Tied with the best in all terms so far. */
  static final byte LEVEL = 0;

  static final byte WORSE = 1;

  /** Too close to call, but not close enough for a tie. */
  static final byte DOUBTFUL = 2;

  /** A difference counts as real from this many times the noise. */
  static final double CLEAR = 32;

  /** By choice. */
  final byte[] calls;

  private final Mdp mdp;

  /** The first choice with the same transitions as each. */
  private final int[] original;

  private final byte[] opening;

  Calls(Mdp mdp) {
    this.mdp = mdp;
    original = new int[mdp.choiceCount()];
    opening = new byte[mdp.choiceCount()];
    for (int state = 0; state < mdp.stateCount(); state++) {
      for (int choice = mdp.firstChoice(state); choice < mdp.endChoice(state); choice++) {
        original[choice] = mdp.firstChoice(state);
        while (!areTwins(original[choice], choice)) {
          original[choice]++;
        }
        opening[choice] = original[choice] == choice ? LEVEL : WORSE;
      }
    }
    calls = opening.clone();
  }

  int original(int choice) {
    return original[choice];
  }

  /** Makes every choice level but the twins. */
  void open() {
    System.arraycopy(opening, 0, calls, 0, calls.length);
  }

  boolean hasDoubt() {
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
  void write(int lane, long[] sure, long[] possible) {
    long bit = 1L << lane;
    for (int state = 0; state < mdp.stateCount(); state++) {
      boolean doubt = hasDoubt(mdp.firstChoice(state), mdp.endChoice(state));
      for (int choice = mdp.firstChoice(state); choice < mdp.endChoice(state); choice++) {
        long alive = calls[original[choice]] == WORSE ? 0 : bit;
        possible[choice] = (possible[choice] & ~bit) | alive;
        sure[choice] = (sure[choice] & ~bit) | (doubt ? 0 : alive);
      }
    }
  }

  boolean haveSameTargets(int a, int b) {
    int offset = mdp.firstTransition(b) - mdp.firstTransition(a);
    boolean same = mdp.endTransition(b) - mdp.endTransition(a) == offset;
    for (int t = mdp.firstTransition(a); same && t < mdp.endTransition(a); t++) {
      same = mdp.target(t) == mdp.target(t + offset);
    }
    return same;
  }

  private boolean areTwins(int a, int b) {
    boolean same = haveSameTargets(a, b);
    for (int t = mdp.firstTransition(a); same && t < mdp.endTransition(a); t++) {
      double p = mdp.probability(t);
      same = Math.abs(p - mdp.probability(b, mdp.target(t))) <= 8 * Math.ulp(p);
    }
    return same;
  }
}
