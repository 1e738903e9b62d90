package org.potentia.internal.solver.ranking;

import java.util.Arrays;
import org.apache.commons.numbers.fraction.BigFraction;
import org.potentia.internal.exact.Arithmetic;
import org.potentia.internal.exact.BigFloat;

/**
 * A policy's discounted values to any accuracy (Wilkinson, 1963): find the residual precisely, and
 * solve for its correction in doubles. In large components that is far cheaper than elimination in
 * long numbers, but the error is the same at every state, however small its value.
 */
final class IterativeRefinement {
  /** A correction gains about 50 bits, less those of 1/(1-γ). */
  private static final int BITS_PER_STEP = 32;

  /** Nearer 1 than this, a correction may gain nothing. */
  private static final double LARGEST_GAMMA = 1 - 1e-10;

  private final BigFloat[] values;
  private final BigFloat[] sizes;

  IterativeRefinement(
      ExactChain<BigFloat> chain,
      BigFraction gamma,
      BigFloat[] rewards,
      BigFloat[] rewardSizes,
      int accuracy) {
    Arithmetic<BigFloat> numbers = chain.model.arithmetic;
    BigFloat horizon = numbers.of(BigFraction.ONE.subtract(gamma).reciprocal());
    BigFloat largest = BigFloat.ONE.scaled(magnitude(rewardSizes) + horizon.magnitude());
    int goal = largest.magnitude() - accuracy - 4;
    values = chain.zeros();
    BigFloat[] residuals = rewards.clone();
    int left = magnitude(residuals);
    for (int before = Integer.MAX_VALUE; left > goal && left < before; ) {
      correct(chain, residuals, left);
      for (int state : chain.part.states) {
        residuals[state] = numbers.subtract(chain.backup(state, rewards, values), values[state]);
      }
      before = left;
      left = magnitude(residuals);
    }
    // The error is at most the horizon times the residual.
    BigFloat size = horizon.scaled(Math.max(left, goal) + accuracy + 4);
    sizes = numbers.filled(values.length, size);
  }

  static boolean pays(PolicyChain part, BigFraction gamma, int accuracy) {
    return gamma.signum() > 0
        && gamma.doubleValue() <= LARGEST_GAMMA
        && work(part, accuracy) < part.work();
  }

  /** About how many multiply-adds of long numbers it takes. */
  static double work(PolicyChain part, int accuracy) {
    return (2.0 + (double) accuracy / BITS_PER_STEP)
        * (part.transitions + 2.0 * part.states.length);
  }

  Expansion<BigFloat> values() {
    return only(values);
  }

  Expansion<BigFloat> sizes() {
    return only(sizes);
  }

  private void correct(ExactChain<BigFloat> chain, BigFloat[] residuals, int scale) {
    double[] right = new double[values.length];
    double[] correction = new double[values.length];
    Arrays.setAll(right, state -> residuals[state].scaled(-scale).doubleValue());
    chain.part.chain.solve(right, correction);
    for (int state : chain.part.states) {
      BigFloat step = BigFloat.of(correction[state]).scaled(scale);
      values[state] = chain.model.arithmetic.add(values[state], step);
    }
  }

  private static int magnitude(BigFloat[] numbers) {
    return Arrays.stream(numbers).mapToInt(BigFloat::magnitude).max().orElseThrow();
  }

  private static Expansion<BigFloat> only(BigFloat[] term) {
    return new Expansion<>() {
      @Override
      BigFloat[] find(int order) {
        return term;
      }
    };
  }
}
