package org.potentia.internal.solver.ranking;

import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.function.IntPredicate;
import org.apache.commons.numbers.fraction.BigFraction;
import org.potentia.internal.exact.Arithmetic;
import org.potentia.internal.exact.GthElimination;
import org.potentia.internal.solver.policy.Chain;
import org.potentia.model.Mdp;

/** Solves x = b + γPx for one policy in any arithmetic, a component at a time. */
final class ExactChain<T> {
  final ExactMdp<T> model;
  final PolicyChain part;
  final T discount;

  private final Mdp mdp;
  private final Arithmetic<T> numbers;
  private final Chain chain;
  private final T leak;
  private final IntPredicate pinned;
  private final Int2ObjectOpenHashMap<GthElimination<T>> factors = new Int2ObjectOpenHashMap<>();
  private T lastPivot;
  private T lastInverse;
  private long unknowns;

  /** At a discount of 1, x is 0 at the pinned states. */
  ExactChain(ExactMdp<T> model, PolicyChain part, BigFraction discount) {
    this.model = model;
    this.part = part;
    this.mdp = model.mdp;
    this.numbers = model.arithmetic;
    this.chain = part.chain;
    this.discount = numbers.of(discount);
    this.leak = numbers.of(BigFraction.ONE.subtract(discount));
    this.lastPivot = numbers.one();
    this.lastInverse = numbers.one();
    this.pinned = discount.equals(BigFraction.ONE) ? part.pinned : _ -> false;
  }

  T[] zeros() {
    return numbers.filled(mdp.stateCount(), numbers.zero());
  }

  T[] solve(T[] b) {
    T[] x = zeros();
    for (int component : part.components) {
      solve(component, b, x);
    }
    return x;
  }

  /** Sets x in one component, given x in those that it leads to. */
  void solve(int component, T[] b, T[] x) {
    int from = chain.start(component);
    int size = part.size(component);
    if (size == 1) {
      solveAlone(component, chain.stateAt(from), b, x);
      return;
    }
    // With x at 0 in the component, a backup gives what comes from outside it.
    for (int k = 0; k < size; k++) {
      x[chain.stateAt(from + k)] = numbers.zero();
    }
    T[] y = numbers.array(size);
    for (int k = 0; k < size; k++) {
      y[k] = backup(chain.stateAt(from + k), b, x);
    }
    if (part.isDense(component)) {
      guess(component, y);
    } else {
      factors.computeIfAbsent(component, _ -> factor(component)).solve(y);
    }
    for (int k = 0; k < size; k++) {
      x[chain.stateAt(from + k)] = y[k];
    }
  }

  /** Most components are one state, and most states that can stay have the same pivot. */
  private void solveAlone(int component, int state, T[] b, T[] x) {
    x[state] = numbers.zero();
    x[state] = backup(state, b, x);
    if (mdp.probability(part.policy[state], state) > 0) {
      T pivot = exit(component, state);
      lastInverse = pivot.equals(lastPivot) ? lastInverse : numbers.inverse(pivot);
      lastPivot = pivot;
      x[state] = numbers.multiply(x[state], lastInverse);
    }
  }

  /** The right side of the state's equation. */
  T backup(int state, T[] b, T[] x) {
    return pinned.test(state)
        ? numbers.zero()
        : numbers.addProduct(b[state], discount, model.expectation(part.policy[state], x));
  }

  /**
   * For residues in a dense component. Its solution is found if it is the same throughout, as where
   * all rewards are. Otherwise it gets numbers that equal no others, so that it shows no tie.
   */
  private void guess(int component, T[] y) {
    T[] exits = numbers.array(y.length);
    T level = numbers.zero();
    for (int k = 0; k < y.length; k++) {
      exits[k] = exit(component, chain.stateAt(chain.start(component) + k));
      if (level.equals(numbers.zero()) && !y[k].equals(level)) {
        level = numbers.multiply(y[k], numbers.inverse(exits[k]));
      }
    }
    boolean solves = true;
    for (int k = 0; k < y.length; k++) {
      solves &= y[k].equals(numbers.multiply(level, exits[k]));
    }
    for (int k = 0; k < y.length; k++) {
      y[k] = solves ? level : numbers.of(BigFraction.of(HashCommon.murmurHash3(++unknowns)));
    }
  }

  /** The weight of leaking or of leaving the component in one step. */
  private T exit(int component, int state) {
    if (pinned.test(state)) {
      return numbers.one();
    }
    int choice = part.policy[state];
    T exit = leak;
    for (int t = mdp.firstTransition(choice); t < mdp.endTransition(choice); t++) {
      if (chain.componentOf(mdp.target(t)) != component) {
        exit = numbers.addProduct(exit, discount, model.probability(choice, t));
      }
    }
    return exit;
  }

  private GthElimination<T> factor(int component) {
    int size = part.size(component);
    var columnOf = new Int2IntOpenHashMap(size);
    for (int k = 0; k < size; k++) {
      columnOf.put(chain.stateAt(chain.start(component) + k), k);
    }
    var rows = new GthElimination<>(numbers, size);
    for (int k = 0; k < size; k++) {
      int state = chain.stateAt(chain.start(component) + k);
      int choice = part.policy[state];
      for (int t = mdp.firstTransition(choice); t < mdp.endTransition(choice); t++) {
        if (chain.componentOf(mdp.target(t)) == component && !pinned.test(state)) {
          rows.add(
              columnOf.get(mdp.target(t)),
              numbers.multiply(discount, model.probability(choice, t)));
        }
      }
      rows.endRow(exit(component, state));
    }
    return rows;
  }
}
