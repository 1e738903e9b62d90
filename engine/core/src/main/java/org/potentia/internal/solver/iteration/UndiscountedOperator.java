package org.potentia.internal.solver.iteration;

import java.util.Arrays;
import org.potentia.internal.lanes.LaneArray;
import org.potentia.internal.lanes.LaneType;
import org.potentia.internal.solver.graph.RowTable;

/**
 * The Bellman operator at γ = 1, h → r - c + max Ph for a <em>charge</em> c, on the kernels of the
 * discounted one. A state's <em>drift</em> is r + max Ph - h. After a sweep, every drift is within
 * the sweep's greatest fall and rise of c: for its input if it is a Jacobi step, and else for its
 * output.
 *
 * <p>A backup's rounding grows with |h|, which may be thousands. So each is scaled by 1 ± κ, where
 * κ covers it. For h below 0 that rounds to one side, and leaves an error only where h is near or
 * above 0. Jacobi steps round up, and Gauss-Seidel sweeps down.
 */
public final class UndiscountedOperator {
  public final int width;

  private final LaneType type;
  private final Shapes shapes;
  private final double kappa;
  private final SparseKernel roundingUp;
  private final SparseKernel roundingDown;

  /** Takes a table that keeps its self-loops as terms. */
  public UndiscountedOperator(RowTable table, int longestChoice, LaneType type) {
    this.type = type;
    shapes = new Shapes(table);
    width = shapes.parts * type.lanes();
    // A shared sum can double a choice's terms. Each rounds once in the lanes, and the weights and
    // the factor add 4. In doubles each probability has been rescaled, damped and split.
    int terms = 2 * longestChoice;
    kappa = 1.01 * (terms + 4) * type.roundoff() + (2 * terms + 8) * 0x1p-53 + 2 * table.slack;
    roundingUp = kernel(table, 1 - kappa);
    roundingDown = kernel(table, 1 + kappa);
  }

  private SparseKernel kernel(RowTable table, double factor) {
    double[] weights = Arrays.copyOf(table.weights, table.weights.length + 1);
    Arrays.setAll(
        weights, at -> at == table.weights.length ? 1 : table.codes[at] < 0 ? factor : weights[at]);
    return SparseKernel.of(type, table, weights);
  }

  /** Some rows that no move leaves, with the schedules for sweeping them. */
  public final class Rows {
    public final int[] rows;

    private final Schedule anyOrder;
    private final Schedule[] wavefronts;

    /** Takes the rows in the orders of some Gauss-Seidel sweeps, the first of them ascending. */
    public Rows(int[][] orders) {
      rows = orders[0];
      anyOrder = Schedule.byShape(shapes, type, rows);
      wavefronts =
          Arrays.stream(orders)
              .map(order -> Schedule.inOrder(shapes, type, order))
              .toArray(Schedule[]::new);
    }
  }

  /** One thread's sweeps, and what the last of them proves. */
  public final class Sweeper {
    private final LaneArray rewards;
    private final LaneArray changes = new LaneArray(type, Residuals.ROWS, width);
    private boolean roundedUp;

    public Sweeper(LaneArray rewards) {
      this.rewards = rewards;
    }

    /** Takes a number in [0, 1]. */
    public void charge(int lane, double charge) {
      changes.set(Residuals.DRIFT, lane, charge);
    }

    public double charged(int lane) {
      return changes.get(Residuals.DRIFT, lane);
    }

    public void step(Rows rows, LaneArray in, LaneArray out) {
      run(rows.anyOrder, true, in, out);
    }

    /** Sweeps in place, in the order of this number. */
    public void sweep(Rows rows, int number, LaneArray values) {
      run(rows.wavefronts[number % rows.wavefronts.length], false, values, values);
    }

    /** A lower bound on the drifts, given the greatest value that the sweep left. */
    public double leastDrift(int lane, double peak) {
      return charged(lane) - changes.get(Residuals.FALL, lane) - error(lane, peak, !roundedUp);
    }

    /** Likewise an upper bound. */
    public double greatestDrift(int lane, double peak) {
      return charged(lane) + changes.get(Residuals.RISE, lane) + error(lane, peak, roundedUp);
    }

    /** It is NaN if any value is. */
    private double error(int lane, double peak, boolean favoured) {
      double fall = changes.get(Residuals.FALL, lane);
      double size =
          favoured
              ? Math.max(0, peak)
              : changes.get(Residuals.SIZE, lane) + changes.get(Residuals.RISE, lane);
      return 2 * kappa * (size + fall + 2) + 0 * changes.get(Residuals.TOTAL, lane);
    }

    private void run(Schedule schedule, boolean up, LaneArray in, LaneArray out) {
      roundedUp = up;
      Residuals.clearChanges(changes);
      schedule.sweep(up ? roundingUp : roundingDown, Measure.EVERYTHING, rewards, in, out, changes);
    }
  }
}
