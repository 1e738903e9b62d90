package org.potentia.internal.solver.evaluation;

import org.potentia.internal.lanes.ArrayKernel;
import org.potentia.internal.lanes.LaneArray;

/**
 * Anderson's acceleration (1965), in Pulay's form. Of the last few results of an iteration, it
 * takes the affine combination whose steps come closest to cancelling. Each lane has its own.
 */
final class Anderson {
  private static final int DEPTH = ArrayKernel.DEPTH;

  /** Added to the products' diagonal, relatively, since late steps are nearly parallel. */
  private static final double RIDGE = 1e-10;

  private final LaneArray values;
  private final LaneArray before;
  private final LaneArray results;
  private final LaneArray steps;

  /** A row for each remembered step: first its product with the newest, then its share. */
  private final LaneArray numbers;

  private final ArrayKernel kernel;
  private final double[][][] productsByLane;
  private final double[][] system = new double[DEPTH][DEPTH + 1];
  private int taken;

  Anderson(LaneArray values) {
    this.values = values;
    this.before = values.blank();
    this.results = new LaneArray(values.type(), DEPTH * values.rows(), values.width());
    this.steps = results.blank();
    this.numbers = new LaneArray(values.type(), DEPTH, values.width());
    this.kernel = ArrayKernel.of(values.type());
    this.productsByLane = new double[values.width()][DEPTH][DEPTH];
  }

  /** Forgets all steps. */
  void restart() {
    taken = 0;
  }

  /** Notes the values from which the next step starts. */
  void mark() {
    before.copyFrom(values);
  }

  /** Remembers the step that led to the values, and replaces them by the best combination. */
  void mix() {
    int newest = taken++ % DEPTH;
    int count = Math.min(taken, DEPTH);
    kernel.remember(before, values, newest, results, steps, numbers);
    for (int lane = 0; lane < productsByLane.length; lane++) {
      double[][] products = productsByLane[lane];
      for (int i = 0; i < count; i++) {
        products[i][newest] = numbers.get(i, lane);
        products[newest][i] = products[i][newest];
      }
      double total = solve(products, count);
      boolean usable = total > 0 && Double.isFinite(total);
      for (int i = 0; i < DEPTH; i++) {
        numbers.set(i, lane, usable && i < count ? system[i][count] / total : i == newest ? 1 : 0);
      }
    }
    kernel.combine(results, numbers, values, before);
  }

  /**
   * Solves products × x = 1 into the system's last column, and returns the sum of x. The matrix is
   * positive definite, so elimination needs no pivoting.
   */
  private double solve(double[][] products, int count) {
    for (int i = 0; i < count; i++) {
      System.arraycopy(products[i], 0, system[i], 0, count);
      system[i][i] *= 1 + RIDGE;
      system[i][count] = 1;
    }
    for (int pivot = 0; pivot < count; pivot++) {
      double scale = 1 / system[pivot][pivot];
      for (int j = pivot; j <= count; j++) {
        system[pivot][j] *= scale;
      }
      for (int i = 0; i < count; i++) {
        double factor = i == pivot ? 0 : system[i][pivot];
        for (int j = pivot; j <= count; j++) {
          system[i][j] -= factor * system[pivot][j];
        }
      }
    }
    double total = 0;
    for (int i = 0; i < count; i++) {
      total += system[i][count];
    }
    return total;
  }
}
