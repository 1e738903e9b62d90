package org.potentia.internal.solver.ranking;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.Arrays;
import java.util.function.BinaryOperator;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.potentia.internal.exact.Arithmetic;
import org.potentia.internal.solver.policy.Chain;
import org.potentia.model.Mdp;

/**
 * A policy's values at γ = 1 (Miller and Veinott, 1969). With M for the long-run mean and S for the
 * sum up to a pinned state, the gain is Mr. Each later term is z - Mz, where z is S(r - gain) for
 * the bias, and after that S of minus the term before.
 */
final class LaurentExpansion<T> extends Expansion<T> {
  private final ExactChain<T> solver;
  private final Arithmetic<T> numbers;
  private final PolicyChain part;
  private final Chain chain;
  private final IntFunction<T> rewards;
  private final BinaryOperator<T> minus;
  private final T[] right;
  private final T[] sums;

  /** By recurrent class, the reciprocal of the expected time to return to its pinned state. */
  private final Int2ObjectOpenHashMap<T> visits = new Int2ObjectOpenHashMap<>();

  LaurentExpansion(ExactChain<T> solver, IntFunction<T> rewards, BinaryOperator<T> minus) {
    this.solver = solver;
    this.numbers = solver.model.arithmetic;
    this.part = solver.part;
    this.chain = part.chain;
    this.rewards = rewards;
    this.minus = minus;
    right = solver.zeros();
    sums = solver.zeros();
  }

  @Override
  T[] find(int order) {
    if (order == 0) {
      return longRunMean(rewards);
    }
    T[] before = term(order - 1);
    for (int state : part.states) {
      right[state] = minus.apply(order == 1 ? rewards.apply(state) : numbers.zero(), before[state]);
    }
    T[] z = solver.solve(right);
    T[] term = longRunMean(state -> z[state]);
    for (int state : part.states) {
      term[state] = minus.apply(z[state], term[state]);
    }
    return term;
  }

  /** Asks for x in the recurrent classes alone. */
  private T[] longRunMean(IntFunction<T> x) {
    T[] means = solver.zeros();
    Arrays.fill(right, numbers.zero());
    for (int component : part.components) {
      T mean = chain.isClosed(component) ? classMean(component, x) : sharedExit(component, means);
      if (mean == null) {
        solver.solve(component, right, means);
      } else {
        for (int k = chain.start(component); k < chain.start(component + 1); k++) {
          means[chain.stateAt(k)] = mean;
        }
      }
    }
    return means;
  }

  /** The expected sum of x over a return to the pinned state, divided by the expected time. */
  private T classMean(int component, IntFunction<T> x) {
    if (part.size(component) == 1) {
      return x.apply(chain.stateAt(chain.start(component)));
    }
    T rate =
        visits.computeIfAbsent(
            component, _ -> numbers.inverse(sumOverReturn(component, _ -> numbers.one())));
    return numbers.multiply(sumOverReturn(component, x), rate);
  }

  private T sumOverReturn(int component, IntFunction<T> x) {
    int pin = -1;
    for (int k = chain.start(component); k < chain.start(component + 1); k++) {
      int state = chain.stateAt(k);
      pin = part.pinned.test(state) ? state : pin;
      right[state] = x.apply(state);
    }
    solver.solve(component, right, sums);
    return numbers.add(right[pin], solver.model.expectation(part.policy[pin], sums));
  }

  /** If all ways out of a component lead to one mean, it has that too, and needs no solving. */
  private @Nullable T sharedExit(int component, T[] means) {
    Mdp mdp = solver.model.mdp;
    T mean = null;
    for (int k = chain.start(component); k < chain.start(component + 1); k++) {
      int choice = part.policy[chain.stateAt(k)];
      for (int t = mdp.firstTransition(choice); t < mdp.endTransition(choice); t++) {
        if (chain.componentOf(mdp.target(t)) != component) {
          if (mean != null && !mean.equals(means[mdp.target(t)])) {
            return null;
          }
          mean = means[mdp.target(t)];
        }
      }
    }
    return mean;
  }
}
