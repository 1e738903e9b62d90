package org.potentia.internal.solver.limit.series;

import java.math.BigInteger;
import org.potentia.internal.exact.RationalVector;
import org.potentia.internal.exact.Rationals;
import org.potentia.internal.solver.Structure;
import org.potentia.model.Mdp;

/** A model's exact probabilities, as whole numbers over each choice's common denominator. */
final class WholeWeights {
  /** By transition. */
  final double[] numerators;

  /** By choice. */
  final double[] denominators;

  /** Whether doubles hold them all. Otherwise the arrays mean nothing. */
  final boolean fit;

  static WholeWeights of(Structure structure) {
    return structure.once(
        WholeWeights.class, WholeWeights.class, () -> new WholeWeights(structure));
  }

  private WholeWeights(Structure structure) {
    Mdp mdp = structure.mdp();
    numerators = new double[mdp.transitionCount()];
    denominators = new double[mdp.choiceCount()];
    int choice = 0;
    for (; choice < denominators.length; choice++) {
      RationalVector row = structure.exactTransitions(choice);
      BigInteger denominator = row.commonDenominator();
      if (denominator.bitLength() > Double.PRECISION) {
        break;
      }
      denominators[choice] = denominator.doubleValue();
      for (int t = mdp.firstTransition(choice); t < mdp.endTransition(choice); t++) {
        numerators[t] = Rationals.wholeMultiple(row.get(mdp.target(t)), denominator).doubleValue();
      }
    }
    fit = choice == denominators.length;
  }
}
