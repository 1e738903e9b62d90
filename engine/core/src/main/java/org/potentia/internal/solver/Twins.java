package org.potentia.internal.solver;

import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.potentia.internal.exact.RationalVector;
import org.potentia.model.Mdp;

/**
 * The choices with the same transitions as an earlier one of their state, such as walking into a
 * wall and staying. Such a <em>twin</em> takes no part in a ranking, and shares the other's fate.
 */
public final class Twins {
  /** Probabilities further apart than this, relatively, stand for different fractions. */
  private static final double NEAR = 0x1p-46;

  private final Mdp mdp;
  private final int[] originals;
  private final int[] twins;

  Twins(Mdp mdp, IntFunction<RationalVector> exact) {
    this.mdp = mdp;
    originals = new int[mdp.choiceCount()];
    for (int state = 0; state < mdp.stateCount(); state++) {
      for (int choice = mdp.firstChoice(state); choice < mdp.endChoice(state); choice++) {
        int other = mdp.firstChoice(state);
        while (!agree(other, choice, 0)
            && !(agree(other, choice, NEAR) && exact.apply(other).equals(exact.apply(choice)))) {
          other++;
        }
        originals[choice] = other == choice ? choice : originals[other];
      }
    }
    twins = IntStream.range(0, originals.length).filter(c -> originals[c] != c).toArray();
  }

  /** By choice, the first with the same transitions. Callers must not change it. */
  public int[] originals() {
    return originals;
  }

  /** Takes the twins' marks away. */
  void clear(long[] marks) {
    for (int twin : twins) {
      marks[twin] = 0;
    }
  }

  /** Gives each twin its original's marks. */
  void share(long[] marks) {
    for (int twin : twins) {
      marks[twin] = marks[originals[twin]];
    }
  }

  public boolean haveSameTargets(int a, int b) {
    return agree(a, b, Double.POSITIVE_INFINITY);
  }

  private boolean agree(int a, int b, double tolerance) {
    int offset = mdp.firstTransition(b) - mdp.firstTransition(a);
    boolean same = mdp.endTransition(b) - mdp.endTransition(a) == offset;
    for (int t = mdp.firstTransition(a); same && t < mdp.endTransition(a); t++) {
      double p = mdp.probability(t);
      same =
          mdp.target(t) == mdp.target(t + offset)
              && Math.abs(p - mdp.probability(t + offset)) <= tolerance * p;
    }
    return same;
  }
}
