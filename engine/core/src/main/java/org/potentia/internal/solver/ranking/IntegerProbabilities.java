package org.potentia.internal.solver.ranking;

import java.math.BigInteger;
import org.potentia.internal.exact.RationalVector;
import org.potentia.internal.exact.Rationals;
import org.potentia.internal.solver.Structure;
import org.potentia.model.Mdp;

/** A model's probabilities over their common denominator, if that fits an int. */
public final class IntegerProbabilities {
  /** By transition; empty if the denominator is too large. */
  public final int[] numerators;

  public final int denominator;

  private IntegerProbabilities(Structure structure) {
    Mdp mdp = structure.mdp();
    int[] denominators = new int[mdp.choiceCount()];
    int[] found = new int[mdp.transitionCount()];
    BigInteger common = BigInteger.ONE;
    for (int choice = 0; choice < denominators.length && fits(common); choice++) {
      RationalVector row = structure.exactTransitions(choice);
      common = Rationals.lcm(common, row.commonDenominator());
      denominators[choice] = common.intValue();
      for (int t = mdp.firstTransition(choice); t < mdp.endTransition(choice); t++) {
        found[t] = Rationals.wholeMultiple(row.get(mdp.target(t)), common).intValue();
      }
    }
    for (int choice = 0; choice < denominators.length && fits(common); choice++) {
      for (int t = mdp.firstTransition(choice); t < mdp.endTransition(choice); t++) {
        found[t] *= common.intValue() / denominators[choice];
      }
    }
    numerators = fits(common) ? found : new int[0];
    denominator = common.intValue();
  }

  public static IntegerProbabilities of(Structure structure) {
    return structure.once(
        IntegerProbabilities.class,
        IntegerProbabilities.class,
        () -> new IntegerProbabilities(structure));
  }

  public boolean exist() {
    return numerators.length > 0;
  }

  private static boolean fits(BigInteger denominator) {
    return denominator.bitLength() < Integer.SIZE;
  }
}
