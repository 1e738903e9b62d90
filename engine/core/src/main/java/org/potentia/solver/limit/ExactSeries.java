package org.potentia.solver.limit;

import static org.potentia.solver.limit.Residues.add;
import static org.potentia.solver.limit.Residues.subtract;

import java.util.Arrays;
import org.potentia.model.Mdp;
import org.potentia.solver.policy.Chain;

/**
 * Tells which choices are exactly level with a policy's, from its {@link Series} in {@link
 * Residues}. Signs do not matter for that, so with M for the long-run mean and S for the sum up to
 * a pin, the terms are M z₀ and then z₁ - M z₁, z₂ - M z₂ and so on, where z₀ is the rewards and
 * each later z is S(z - M z) of the one before.
 */
final class ExactSeries {
  /** Arbitrary. Values that agree at this discount agree at all, as two polynomials would. */
  private static final long SOME_DISCOUNT = 0x0B7E151628AED2A7L;

  private final Residues residues;
  private final Series series;
  private final Chain chain;
  private final int[] policy;
  private final ExactChain undiscounted;
  private final ExactChain discounted;
  private final long[] zeros;
  private final long[] ones;
  private final long[] rewards;
  private final long[] z;
  private final long[] means;
  private final long[] sums;
  private final long[] values;

  /** By pin, the reciprocal of the expected time to return to it. */
  private final long[] visits;

  private double[] given = new double[0];
  private boolean converted;
  private boolean evaluated;

  /** Which z is in hand; -1 for none. */
  private int known;

  ExactSeries(Residues residues, Series series, int[] policy) {
    this.residues = residues;
    this.series = series;
    this.chain = series.chain();
    this.policy = policy;
    undiscounted = new ExactChain(residues, chain, policy, 1, series::isPin);
    discounted = new ExactChain(residues, chain, policy, SOME_DISCOUNT, _ -> false);
    zeros = new long[policy.length];
    ones = zeros.clone();
    Arrays.fill(ones, 1);
    rewards = zeros.clone();
    z = zeros.clone();
    means = zeros.clone();
    sums = zeros.clone();
    values = zeros.clone();
    visits = zeros.clone();
  }

  /** Comes after each {@link Series#expand}, with the same rewards. */
  void forget(double[] rewards) {
    converted = false;
    given = rewards;
    evaluated = false;
    known = -1;
    undiscounted.forget();
    discounted.forget();
  }

  /** Whether two choices are level in a term. Ask for the terms in order. */
  boolean areLevel(int choice, int other, int order) {
    while (known < order) {
      advance();
    }
    long lead = lead(choice, other, means);
    return order == Series.GAIN ? lead == 0 : lead == lead(choice, other, z);
  }

  /** Whether they are level in every term. */
  boolean areTied(int choice, int other) {
    if (!evaluated) {
      solveAll(discounted, rewards(), values);
      evaluated = true;
    }
    return lead(choice, other, values) == 0;
  }

  private long lead(int choice, int other, long[] next) {
    return subtract(residues.expectation(choice, next), residues.expectation(other, next));
  }

  private void advance() {
    known++;
    if (known > Series.GAIN) {
      long[] before = known == Series.BIAS ? rewards() : z;
      Arrays.setAll(sums, state -> subtract(before[state], means[state]));
      solveAll(undiscounted, sums, z);
    }
    for (int component = 0; component < chain.components(); component++) {
      if (chain.isClosed(component)) {
        fill(component, classMean(component));
      } else if (!fillIfLevel(component)) {
        undiscounted.solve(component, zeros, means);
      }
    }
  }

  /** As in {@link Series}: the expected sum of z over a return to the pin, by the time. */
  private long classMean(int component) {
    int pin = -1;
    for (int k = chain.start(component); k < chain.start(component + 1); k++) {
      int state = chain.stateAt(k);
      pin = series.isPin(state) ? state : pin;
      // The gain needs no other rewards, and most samples need no other term.
      z[state] = known == Series.GAIN ? Residues.of(given[state]) : z[state];
    }
    if (known == Series.GAIN) {
      visits[pin] = Residues.inverse(sumOverReturn(component, pin, ones));
    }
    return Residues.multiply(sumOverReturn(component, pin, z), visits[pin]);
  }

  private long sumOverReturn(int component, int pin, long[] x) {
    undiscounted.solve(component, x, sums);
    return add(x[pin], residues.expectation(policy[pin], sums));
  }

  /** If all ways out of a component lead to one mean, it has that too, and needs no solving. */
  private boolean fillIfLevel(int component) {
    Mdp mdp = residues.mdp;
    long mean = -1;
    for (int k = chain.start(component); k < chain.start(component + 1); k++) {
      int choice = policy[chain.stateAt(k)];
      for (int t = mdp.firstTransition(choice); t < mdp.endTransition(choice); t++) {
        if (chain.componentOf(mdp.target(t)) != component) {
          if (mean >= 0 && means[mdp.target(t)] != mean) {
            return false;
          }
          mean = means[mdp.target(t)];
        }
      }
    }
    fill(component, mean);
    return true;
  }

  private void fill(int component, long mean) {
    for (int k = chain.start(component); k < chain.start(component + 1); k++) {
      means[chain.stateAt(k)] = mean;
    }
  }

  private void solveAll(ExactChain exact, long[] b, long[] x) {
    for (int component = 0; component < chain.components(); component++) {
      exact.solve(component, b, x);
    }
  }

  private long[] rewards() {
    if (!converted) {
      Arrays.setAll(rewards, state -> Residues.of(given[state]));
      converted = true;
    }
    return rewards;
  }
}
