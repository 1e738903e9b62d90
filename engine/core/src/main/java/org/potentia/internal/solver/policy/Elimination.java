package org.potentia.internal.solver.policy;

import org.potentia.internal.exact.SymbolicElimination;

/**
 * Sparse LU factors of a {@link Chain}'s components, in the form of Grassmann, Taksar and Heyman
 * (1985): a pivot is the sum of what leaves the state, so nothing is ever subtracted. Each entry
 * then keeps its relative accuracy however close to singular the system is, as in a general LU it
 * would not.
 *
 * <p>Rows are numbered by position in the chain, and columns by state.
 */
final class Elimination {
  private final ChainRows chain;

  /** Moves to states that come earlier, in this component or another. */
  private final SparseRows lower;

  /** Moves to later states, divided by the pivot. */
  private final SparseRows upper;

  private final double[] pivots;

  /** The share of each pivot that leaves the component, or leaks. */
  private final double[] exits;

  private final int[] positionOf;

  /** The row in hand, by state. */
  private final double[] row;

  private final SymbolicElimination pattern;
  private long work;
  private boolean skipped;

  Elimination(ChainRows chain, int states) {
    this.chain = chain;
    lower = new SparseRows(states);
    upper = new SparseRows(states);
    pivots = new double[states];
    exits = new double[states];
    positionOf = new int[states];
    row = new double[states];
    pattern = new SymbolicElimination(states);
  }

  void clear() {
    lower.clear();
    upper.clear();
    pattern.clear();
    work = 0;
    skipped = false;
  }

  /** The multiply-adds since {@link #clear}, with a few for each entry of the factors. */
  long work() {
    return work + 4L * (lower.size() + upper.size());
  }

  boolean skipped() {
    return skipped;
  }

  /** Leaves out the component at these positions. */
  void skip(int from, int to) {
    skipped = true;
    for (int position = from; position < to; position++) {
      positionOf[chain.stateAt(position)] = position;
      lower.endRow(position);
      upper.endRow(position);
    }
  }

  /** Factors the component at these positions, which must be the next. */
  void factor(int from, int to) {
    for (int position = from; position < to; position++) {
      positionOf[chain.stateAt(position)] = position;
    }
    for (int position = from; position < to; position++) {
      factorRow(from, position);
    }
  }

  /** Forgets all factors, and factors the component at these positions. */
  void factorAlone(int from, int to) {
    clear();
    lower.first[from] = 0;
    upper.first[from] = 0;
    SparseRows moves = chain.moves();
    for (int position = from; position < to; position++) {
      int state = chain.stateAt(position);
      for (int i = moves.first[state]; i < chain.endMove(state); i++) {
        positionOf[moves.columns[i]] = -1;
      }
    }
    factor(from, to);
  }

  /** A bound on the mean time for which play stays among the states at these positions. */
  double longestStay(int from, int to) {
    double sum = 0;
    for (int position = from; position < to; position++) {
      row[chain.stateAt(position)] = (1 + lower.times(position, row)) / pivots[position];
      sum += row[chain.stateAt(position)];
    }
    for (int position = from; position < to; position++) {
      row[chain.stateAt(position)] = 0;
    }
    return sum;
  }

  /**
   * Solves y = μ + yP in a component, and adds y to the visits. What flows out is added to μ at the
   * states that it reaches. For a closed component μ is 0, and y is 1 at the last state.
   */
  void solveForward(int from, int to, boolean closed, double[] mass, double[] visits) {
    for (int position = from; position < to && !closed; position++) {
      upper.spread(position, mass[chain.stateAt(position)], mass);
    }
    for (int position = to - 1; position >= from; position--) {
      int state = chain.stateAt(position);
      double count = closed && position == to - 1 ? 1 : mass[state] / pivots[position];
      visits[state] += count;
      lower.spread(position, count, mass);
    }
  }

  /** Solves x = b + Px in a component; but where its last state is pinned, x = b there. */
  void solve(int from, int to, boolean lastPinned, double[] b, double[] x) {
    for (int position = from; position < to; position++) {
      int state = chain.stateAt(position);
      x[state] = (b[state] + lower.times(position, x)) / pivots[position];
    }
    if (lastPinned) {
      x[chain.stateAt(to - 1)] = b[chain.stateAt(to - 1)];
    }
    for (int position = to - 2; position >= from; position--) {
      x[chain.stateAt(position)] += upper.times(position, x);
    }
  }

  private void factorRow(int from, int position) {
    SparseRows moves = chain.moves();
    int state = chain.stateAt(position);
    double exit = chain.leak(state);
    pattern.startRow(position);
    for (int i = moves.first[state]; i < chain.endMove(state); i++) {
      int target = moves.columns[i];
      if (positionOf[target] < from) {
        lower.add(target, moves.weights[i]);
        exit += moves.weights[i];
      } else {
        row[target] += moves.weights[i];
        pattern.add(positionOf[target]);
      }
    }
    double onward = 0;
    for (int next = pattern.next(); next >= 0; next = pattern.next()) {
      int target = chain.stateAt(next);
      double weight = row[target];
      row[target] = 0;
      if (next < position) {
        lower.add(target, weight);
        exit += weight * exits[next];
        upper.spread(next, weight, row);
        work += upper.length(next);
      } else if (next > position) {
        upper.add(target, weight);
        onward += weight;
      }
    }
    lower.endRow(position);
    upper.endRow(position);
    pivots[position] = exit + onward;
    exits[position] = exit / pivots[position];
    for (int i = upper.first[position]; i < upper.size(); i++) {
      upper.weights[i] /= pivots[position];
    }
  }
}
