package org.potentia.internal.solver.policy;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Solves a component of a {@link Chain} by restarted GMRES (Saad and Schultz, 1986), preconditioned
 * by a Gauss-Seidel sweep. Elimination fills in where a chain is well connected, and just there few
 * eigenvalues are slow, so few steps are needed at any discount.
 */
final class Gmres {
  private static final int STEPS = 60;
  private static final int RESTARTS = 12;

  /** A residual this small, next to the terms that make it up, is rounding. */
  static final double SETTLED = 0x1p-50;

  private final Chain chain;
  private final List<double[]> basis = new ArrayList<>();
  private final double[][] triangle = new double[STEPS][STEPS + 1];
  private final double[] cosines = new double[STEPS];
  private final double[] sines = new double[STEPS];
  private final double[] rotated = new double[STEPS + 1];

  /** By state, and zero outside the component in hand. The basis is by position within that. */
  private final double[] step;

  private int from;
  private int size;

  Gmres(Chain chain, int states) {
    this.chain = chain;
    this.step = new double[states];
  }

  /** Solves the component at these positions, or returns false if the residual stays large. */
  boolean solve(int from, int to, double[] b, double[] x) {
    this.from = from;
    this.size = to - from;
    for (int i = 0; i < size; i++) {
      x[chain.stateAt(from + i)] = 0;
    }
    for (int restart = 0; restart < RESTARTS; restart++) {
      double[] residual = vector(0);
      double scale = 0;
      double largest = 0;
      for (int i = 0; i < size; i++) {
        int state = chain.stateAt(from + i);
        residual[i] = b[state] - loss(state, x);
        scale = Math.max(scale, Math.abs(b[state]) + Math.abs(x[state]));
        largest = Math.max(largest, Math.abs(residual[i]));
      }
      if (largest <= SETTLED * scale) {
        return true;
      }
      correct(x, iterate(SETTLED * scale / 2));
    }
    return false;
  }

  /** The state's entry of (I - γP)x. */
  private double loss(int state, double[] x) {
    SparseRows moves = chain.moves;
    double sum = chain.leak(state) * x[state];
    for (int i = moves.first[state], end = chain.endMove(state); i < end; i++) {
      sum += moves.weights[i] * (x[state] - x[moves.columns[i]]);
    }
    return sum;
  }

  /** Builds the basis from the residual, which is its first vector. Returns the steps taken. */
  private int iterate(double goal) {
    rotated[0] = normalise(vector(0));
    double enough = Math.max(goal, 1e-11 * rotated[0]);
    int steps = 0;
    for (; steps < STEPS && Math.abs(rotated[steps]) > enough; steps++) {
      double[] next = vector(steps + 1);
      precondition(vector(steps));
      for (int i = 0; i < size; i++) {
        next[i] = loss(chain.stateAt(from + i), step);
      }
      clearStep();
      for (int k = 0; k <= steps; k++) {
        triangle[steps][k] = dot(next, vector(k));
        addMultiple(next, -triangle[steps][k], vector(k));
      }
      rotate(steps, normalise(next));
    }
    return steps;
  }

  /** Keeps the Hessenberg matrix triangular, by Givens rotations of its newest column. */
  private void rotate(int last, double below) {
    double[] column = triangle[last];
    for (int k = 0; k < last; k++) {
      double above = cosines[k] * column[k] + sines[k] * column[k + 1];
      column[k + 1] = cosines[k] * column[k + 1] - sines[k] * column[k];
      column[k] = above;
    }
    double length = StrictMath.hypot(column[last], below);
    cosines[last] = column[last] / length;
    sines[last] = below / length;
    column[last] = length;
    rotated[last + 1] = -sines[last] * rotated[last];
    rotated[last] *= cosines[last];
  }

  private void correct(double[] x, int steps) {
    double[] sum = vector(steps);
    Arrays.fill(sum, 0, size, 0);
    for (int k = steps - 1; k >= 0; k--) {
      double weight = rotated[k] / triangle[k][k];
      for (int j = 0; j < k; j++) {
        rotated[j] -= weight * triangle[k][j];
      }
      addMultiple(sum, weight, vector(k));
    }
    precondition(sum);
    for (int position = from; position < from + size; position++) {
      x[chain.stateAt(position)] += step[chain.stateAt(position)];
    }
    clearStep();
  }

  /** Sets {@link #step} by one sweep from zero. */
  private void precondition(double[] vector) {
    SparseRows moves = chain.moves;
    for (int i = 0; i < size; i++) {
      int state = chain.stateAt(from + i);
      double sum = vector[i];
      double leaving = chain.leak(state);
      for (int k = moves.first[state], end = chain.endMove(state); k < end; k++) {
        sum += moves.weights[k] * step[moves.columns[k]];
        leaving += moves.weights[k];
      }
      step[state] = sum / leaving;
    }
  }

  private void clearStep() {
    for (int position = from; position < from + size; position++) {
      step[chain.stateAt(position)] = 0;
    }
  }

  private double[] vector(int index) {
    if (index == basis.size()) {
      basis.add(new double[step.length]);
    }
    return basis.get(index);
  }

  private double normalise(double[] vector) {
    double length = Math.sqrt(dot(vector, vector));
    for (int i = 0; i < size; i++) {
      vector[i] /= length;
    }
    return length;
  }

  private double dot(double[] a, double[] b) {
    double sum = 0;
    for (int i = 0; i < size; i++) {
      sum += a[i] * b[i];
    }
    return sum;
  }

  private void addMultiple(double[] target, double factor, double[] source) {
    for (int i = 0; i < size; i++) {
      target[i] += factor * source[i];
    }
  }
}
