package org.potentia.solver.limit;

import static org.potentia.solver.limit.Residues.add;
import static org.potentia.solver.limit.Residues.multiply;

import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.BitSet;
import java.util.function.IntPredicate;
import org.potentia.model.Mdp;
import org.potentia.solver.policy.Chain;

/**
 * Solves x = b + γPx in {@link Residues}, for the policy that a {@link Chain} follows and in its
 * order. A component is factored when it is first solved.
 */
final class ExactChain {
  /** Where the chain iterates, elimination on more states than this would fill in too far. */
  private static final int MOST_DENSE = 200;

  private final Mdp mdp;
  private final Residues residues;
  private final Chain chain;
  private final int[] policy;
  private final long discount;
  private final IntPredicate pinned;
  private final BitSet factored = new BitSet();

  /** By position: its moves to earlier positions of its component, and then those to later ones. */
  private final int[] first;

  private final int[] middle;
  private final int[] end;
  private final IntArrayList targets = new IntArrayList();
  private final LongArrayList weights = new LongArrayList();
  private final long[] inversePivots;
  private final long[] solution;
  private final int[] positionOf;

  /** The row in hand, by position. */
  private final long[] row;

  private final BitSet filled = new BitSet();

  private int offset;
  private long unknowns;

  /** At a pinned state, x is 0. */
  ExactChain(Residues residues, Chain chain, int[] policy, long discount, IntPredicate pinned) {
    this.mdp = residues.mdp;
    this.residues = residues;
    this.chain = chain;
    this.policy = policy;
    this.discount = discount;
    this.pinned = pinned;
    first = new int[policy.length];
    middle = first.clone();
    end = first.clone();
    positionOf = first.clone();
    inversePivots = new long[policy.length];
    solution = inversePivots.clone();
    row = inversePivots.clone();
  }

  /** Comes after the chain turns to another policy. */
  void forget() {
    factored.clear();
    targets.clear();
    weights.clear();
  }

  /**
   * Sets x in one component, given x in those that it leads to. One that is too dense gets numbers
   * that equal no others, so that it shows no tie.
   */
  void solve(int component, long[] b, long[] x) {
    int from = chain.start(component);
    int to = chain.start(component + 1);
    boolean dense = chain.iterates() && to - from > MOST_DENSE;
    for (int position = from; position < to; position++) {
      x[chain.stateAt(position)] = dense ? HashCommon.murmurHash3(++unknowns) >>> 4 : 0;
      positionOf[chain.stateAt(position)] = position;
    }
    if (dense) {
      return;
    }
    if (!factored.get(component)) {
      factor(component, from, to);
    }
    for (int position = from; position < to; position++) {
      int state = chain.stateAt(position);
      // Within the component x is still 0, so this is what comes from outside.
      long outside = multiply(discount, residues.expectation(policy[state], x));
      long sum = pinned.test(state) ? 0 : add(b[state], outside);
      sum = add(sum, times(first[position], middle[position]));
      solution[position] = multiply(sum, inversePivots[position]);
    }
    for (int position = to - 1; position >= from; position--) {
      solution[position] = add(solution[position], times(middle[position], end[position]));
      x[chain.stateAt(position)] = solution[position];
    }
  }

  private long times(int from, int to) {
    long sum = 0;
    for (int i = from; i < to; i++) {
      sum = add(sum, multiply(weights.getLong(i), solution[targets.getInt(i)]));
    }
    return sum;
  }

  private void factor(int component, int from, int to) {
    // A bit past the component ends each search, and positions within it keep the set short.
    offset = from;
    filled.set(to - from);
    for (int position = from; position < to; position++) {
      int state = chain.stateAt(position);
      int choice = policy[state];
      for (int t = mdp.firstTransition(choice); t < mdp.endTransition(choice); t++) {
        if (chain.componentOf(mdp.target(t)) == component && !pinned.test(state)) {
          addToRow(positionOf[mdp.target(t)], discount, residues.probability(t));
        }
      }
      eliminate(position, to);
    }
    filled.clear();
    factored.set(component);
  }

  private void eliminate(int position, int to) {
    first[position] = targets.size();
    for (int k = nextFilled(offset); k < position; k = nextFilled(k)) {
      long weight = take(k, 1);
      for (int i = middle[k]; i < end[k]; i++) {
        addToRow(targets.getInt(i), weight, weights.getLong(i));
      }
    }
    middle[position] = targets.size();
    inversePivots[position] = Residues.inverse(Residues.subtract(1, row[position]));
    row[position] = 0;
    filled.clear(position - offset);
    for (int k = nextFilled(position); k < to; k = nextFilled(k)) {
      take(k, inversePivots[position]);
    }
    end[position] = targets.size();
  }

  private int nextFilled(int from) {
    return offset + filled.nextSetBit(from - offset);
  }

  private void addToRow(int position, long weight, long factor) {
    row[position] = add(row[position], multiply(weight, factor));
    filled.set(position - offset);
  }

  /** Moves a multiple of an entry from the row in hand to the factors, and returns it. */
  private long take(int position, long factor) {
    long weight = multiply(row[position], factor);
    row[position] = 0;
    filled.clear(position - offset);
    targets.add(position);
    weights.add(weight);
    return weight;
  }
}
