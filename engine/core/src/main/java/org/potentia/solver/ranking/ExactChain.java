package org.potentia.solver.ranking;

import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import org.apache.commons.numbers.fraction.BigFraction;
import org.potentia.exact.Arithmetic;
import org.potentia.model.Mdp;
import org.potentia.solver.policy.Chain;

/**
 * Solves x = b + γPx for one policy in any arithmetic, a component at a time. As in {@link Chain},
 * elimination never subtracts, so rounding errors stay small next to the solution for |b|.
 */
final class ExactChain<T> {
  final ExactMdp<T> model;
  final PolicyChain part;
  final T discount;

  private final Mdp mdp;
  private final Arithmetic<T> numbers;
  private final Chain chain;
  private final T leak;
  private final IntPredicate pinned;
  private final Int2ObjectOpenHashMap<List<Row<T>>> factors = new Int2ObjectOpenHashMap<>();
  private T lastPivot;
  private T lastInverse;
  private long unknowns;

  /**
   * A row of the LU factors, with columns counted from the component's start.
   *
   * @param lower how many entries come before the diagonal. The rest are divided by the pivot.
   * @param exit the share of the pivot that leaks, or leaves the component
   */
  private record Row<T>(int[] columns, T[] weights, int lower, T inversePivot, T exit) {}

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
      substitute(factors.computeIfAbsent(component, _ -> factor(component)), y);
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

  private void substitute(List<Row<T>> rows, T[] y) {
    for (int k = 0; k < y.length; k++) {
      Row<T> row = rows.get(k);
      y[k] = numbers.multiply(addRow(y[k], row, 0, row.lower, y), row.inversePivot);
    }
    for (int k = y.length - 1; k >= 0; k--) {
      Row<T> row = rows.get(k);
      y[k] = addRow(y[k], row, row.lower, row.columns.length, y);
    }
  }

  private T addRow(T start, Row<T> row, int from, int to, T[] y) {
    T sum = start;
    for (int i = from; i < to; i++) {
      sum = numbers.addProduct(sum, row.weights[i], y[row.columns[i]]);
    }
    return sum;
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

  private List<Row<T>> factor(int component) {
    int size = part.size(component);
    var columnOf = new Int2IntOpenHashMap(size);
    for (int k = 0; k < size; k++) {
      columnOf.put(chain.stateAt(chain.start(component) + k), k);
    }
    var rows = new ArrayList<Row<T>>(size);
    T[] entries = numbers.filled(size, numbers.zero());
    var filled = new BitSet(size);
    for (int k = 0; k < size; k++) {
      int state = chain.stateAt(chain.start(component) + k);
      int choice = part.policy[state];
      for (int t = mdp.firstTransition(choice); t < mdp.endTransition(choice); t++) {
        if (chain.componentOf(mdp.target(t)) == component && !pinned.test(state)) {
          int column = columnOf.get(mdp.target(t));
          entries[column] = numbers.multiply(discount, model.probability(choice, t));
          filled.set(column);
        }
      }
      rows.add(eliminate(rows, entries, filled, exit(component, state)));
    }
    return rows;
  }

  /** Turns the entries into the next row of the factors, and clears them. */
  private Row<T> eliminate(List<Row<T>> rows, T[] entries, BitSet filled, T ownExit) {
    int diagonal = rows.size();
    T exit = ownExit;
    int lower = 0;
    for (int k = filled.nextSetBit(0); k >= 0 && k < diagonal; k = filled.nextSetBit(k + 1)) {
      Row<T> earlier = rows.get(k);
      for (int i = earlier.lower; i < earlier.columns.length; i++) {
        int column = earlier.columns[i];
        entries[column] = numbers.addProduct(entries[column], entries[k], earlier.weights[i]);
        filled.set(column);
      }
      exit = numbers.addProduct(exit, entries[k], earlier.exit);
      lower++;
    }
    entries[diagonal] = numbers.zero();
    filled.clear(diagonal);
    int[] columns = new int[filled.cardinality()];
    T[] weights = numbers.array(columns.length);
    T pivot = exit;
    for (int i = 0, k = -1; i < columns.length; i++) {
      k = filled.nextSetBit(k + 1);
      columns[i] = k;
      weights[i] = entries[k];
      entries[k] = numbers.zero();
      pivot = i < lower ? pivot : numbers.add(pivot, weights[i]);
    }
    filled.clear();
    T inverse = numbers.inverse(pivot);
    for (int i = lower; i < columns.length; i++) {
      weights[i] = numbers.multiply(weights[i], inverse);
    }
    return new Row<>(columns, weights, lower, inverse, numbers.multiply(exit, inverse));
  }
}
