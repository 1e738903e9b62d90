package org.potentia.internal.solver.ranking;

import static org.potentia.internal.exact.Modular.RESIDUES;

import java.util.function.IntFunction;
import org.apache.commons.numbers.fraction.BigFraction;
import org.potentia.internal.exact.BigFloat;
import org.potentia.internal.exact.ExactVector;
import org.potentia.internal.exact.Precision;
import org.potentia.internal.exact.RationalVector;
import org.potentia.internal.solver.Structure;

/**
 * One policy's {@link Expansion} to a chosen accuracy, with proven signs. Each term has a
 * <em>size</em>: the same sums over absolute values. Its error is under 2^-accuracy of that.
 */
final class PreciseValues {
  private final int accuracy;
  private final Precision numbers;
  private final ExactChain<BigFloat> chain;
  private final BigFloat[] rewards;
  private final BigFloat[] rewardSizes;
  private final Expansion<BigFloat> terms;
  private final Expansion<BigFloat> sizes;

  PreciseValues(
      Structure structure, PolicyChain part, BigFraction gamma, ExactVector exact, int accuracy) {
    this.accuracy = accuracy;
    // Elimination on n states loses O(n³) roundings (O'Cinneide, 1993), and a series has at most
    // n + 2 terms. The constant covers those factors' own, and the rewards' conversion.
    int transitions = structure.mdp().transitionCount();
    numbers =
        new Precision(
            accuracy + 4 * (Integer.SIZE - Integer.numberOfLeadingZeros(transitions)) + 24);
    chain = new ExactChain<>(ExactMdp.of(structure, numbers), part, gamma);
    rewards = chain.zeros();
    rewardSizes = chain.zeros();
    centreRewards(exact);
    if (IterativeRefinement.pays(part, gamma, accuracy)) {
      var refined = new IterativeRefinement(chain, gamma, rewards, rewardSizes, accuracy);
      terms = refined.values();
      sizes = refined.sizes();
    } else {
      terms = Expansion.of(chain, gamma, state -> rewards[state], numbers::subtract);
      sizes = Expansion.of(chain, gamma, state -> rewardSizes[state], numbers::add);
    }
  }

  /** About how many multiply-adds of short numbers an evaluation is worth. */
  static double cost(PolicyChain part, BigFraction gamma, int accuracy) {
    double operations =
        IterativeRefinement.pays(part, gamma, accuracy)
            ? IterativeRefinement.work(part, accuracy)
            : part.work();
    return operations * (1 + Math.pow(accuracy / 768.0, 2));
  }

  /** How far a choice is ahead of another in one term; 0 if rounding could hide the sign. */
  BigFloat lead(int choice, int other, int order) {
    ExactMdp<BigFloat> model = chain.model;
    BigFloat[] term = terms.term(order);
    BigFloat[] size = sizes.term(order);
    return ifVisible(
        numbers.subtract(model.expectation(choice, term), model.expectation(other, term)),
        numbers.add(model.expectation(choice, size), model.expectation(other, size)));
  }

  /** Likewise, the first term's sum with weights that add up to 0. */
  BigFloat sum(RationalVector weights) {
    return ifVisible(
        weights.dot(numbers, state -> terms.term(0)[state]),
        weights.dot(
            numbers,
            state -> {
              BigFloat size = sizes.term(0)[state];
              return weights.get(state).signum() < 0 ? size.negate() : size;
            }));
  }

  boolean exceeds(BigFloat a, BigFloat b) {
    return numbers.subtract(a, b).signum() > 0;
  }

  /** Between the limits, backs up a state's value. The values then only guide a search. */
  void backUp(int state) {
    terms.term(0)[state] = chain.backup(state, rewards, terms.term(0));
    sizes.term(0)[state] = chain.backup(state, rewardSizes, sizes.term(0));
  }

  private BigFloat ifVisible(BigFloat number, BigFloat size) {
    return number.magnitude() > size.magnitude() - accuracy ? number : BigFloat.ZERO;
  }

  /**
   * Subtracts the reward that most states have, if there is one (Boyer and Moore's vote). Then the
   * size of a value is as small as the other rewards are far away.
   */
  private void centreRewards(ExactVector exact) {
    int[] states = chain.part.states;
    IntFunction<Long> residueOf = exact.in(RESIDUES);
    long[] residues = new long[states.length];
    int common = 0;
    for (int k = 0, votes = 0; k < states.length; k++) {
      residues[k] = residueOf.apply(states[k]);
      common = votes == 0 ? k : common;
      votes += residues[k] == residues[common] ? 1 : -1;
    }
    IntFunction<BigFloat> rewardOf = exact.in(numbers);
    BigFloat centre = rewardOf.apply(states[common]);
    for (int k = 0; k < states.length; k++) {
      if (residues[k] != residues[common]) {
        BigFloat reward = rewardOf.apply(states[k]);
        rewards[states[k]] = numbers.subtract(reward, centre);
        rewardSizes[states[k]] = numbers.add(reward.abs(), centre.abs());
      }
    }
  }
}
