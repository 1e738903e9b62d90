package org.potentia.internal.solver.ranking;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.IntFunction;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * A policy's values as terms that rank actions, each breaking the ties of those before it. Between
 * the limits the values are the only term. At γ = 0 and 1 the terms are those of a power series.
 */
abstract class Expansion<T> {
  private final List<T[]> terms = new ArrayList<>();

  /**
   * The expansion for a discount.
   *
   * @param minus subtraction; or addition, to find the sizes that bound the rounding errors
   */
  static <T> Expansion<T> of(
      ExactChain<T> chain, BigFraction gamma, IntFunction<T> rewards, BinaryOperator<T> minus) {
    if (gamma.equals(BigFraction.ONE)) {
      return new LaurentExpansion<>(chain, rewards, minus);
    }
    return new Expansion<>() {
      @Override
      T[] find(int order) {
        T[] x = chain.zeros();
        for (int state : chain.part.states) {
          // At γ = 0, term k is the expected reward after k steps.
          x[state] =
              order == 0
                  ? rewards.apply(state)
                  : chain.model.expectation(chain.part.policy[state], term(order - 1));
        }
        return gamma.signum() == 0 ? x : chain.solve(x);
      }
    };
  }

  /** Finds the first term that is not yet known. */
  abstract T[] find(int order);

  /** By state. */
  final T[] term(int order) {
    while (terms.size() <= order) {
      terms.add(find(terms.size()));
    }
    return terms.get(order);
  }
}
