package org.potentia.internal.solver.limit.gain;

import static org.potentia.internal.solver.limit.DriftKernel.GAIN;
import static org.potentia.internal.solver.limit.DriftKernel.HIGH;
import static org.potentia.internal.solver.limit.DriftKernel.LOW;
import static org.potentia.internal.solver.limit.DriftKernel.SEED;
import static org.potentia.internal.solver.limit.DriftKernel.SIZE;

import java.util.function.IntToDoubleFunction;
import org.potentia.internal.lanes.LaneArray;
import org.potentia.internal.solver.Batch;
import org.potentia.internal.solver.limit.DriftKernel;

/**
 * Undiscounted Bellman backups of one batch within its end components, and each lane's least and
 * greatest one-step difference, which bound the gain.
 */
public final class Drifts {
  /** A bound on the rounding of a drift, next to the size of its terms. */
  public final double error;

  final DriftKernel kernel;
  private final Batch batch;
  private final LaneArray gauge;

  public Drifts(Batch batch, DriftKernel kernel, double error) {
    this.batch = batch;
    this.kernel = kernel;
    this.error = error;
    gauge = new LaneArray(batch.plan().type(), DriftKernel.GAUGE_ROWS, batch.plan().width());
  }

  /** Sets the gain that later sweeps charge each lane for a step. */
  public void charge(IntToDoubleFunction gainOfLane) {
    for (int lane = 0; lane < gauge.width(); lane++) {
      gauge.set(GAIN, lane, gainOfLane.applyAsDouble(lane));
    }
  }

  /** Sets the rows to each lane's charge. */
  void fillWithCharge(int[] rows, LaneArray target) {
    kernel.fill(rows, gauge, GAIN, target);
  }

  /** See {@link DriftKernel#step}. */
  public void step(int[] rows, LaneArray in, LaneArray out, double slack) {
    kernel.step(rows, batch.rewards(), in, out, slack, gauge);
    batch.addSweeps((double) rows.length / in.rows());
  }

  /** See {@link DriftKernel#advance}. */
  void advance(int[] rows, LaneArray in, LaneArray out) {
    kernel.advance(rows, batch.rewards(), in, out, gauge);
    batch.addSweeps((double) rows.length / in.rows());
  }

  /** See {@link DriftKernel#ascend}. */
  void ascend(int[] rows, LaneArray values) {
    kernel.ascend(rows, batch.rewards(), 1, values, gauge);
    batch.addSweeps((double) rows.length / values.rows());
  }

  /** The charge, as the lanes hold it. */
  double charged(int lane) {
    return gauge.get(GAIN, lane);
  }

  /** After a step, a lower bound on the least drift of its input. */
  public double leastDrift(int lane) {
    return charged(lane) + gauge.get(LOW, lane) - error * (1 + 4 * gauge.get(SIZE, lane));
  }

  /** After a step, an upper bound on the greatest. */
  public double greatestDrift(int lane) {
    return charged(lane) + gauge.get(HIGH, lane) + error;
  }

  /** After a step, the row with the highest value among those that keep up. */
  int highest(int[] rows, int lane) {
    return rows[(int) Math.min(rows.length - 1, gauge.get(SEED, lane))];
  }

  /** After an ascending sweep. */
  public double greatestRise(int lane) {
    return gauge.get(HIGH, lane);
  }

  /** After an ascending sweep. */
  public double leastValue(int lane) {
    return gauge.get(LOW, lane);
  }
}
