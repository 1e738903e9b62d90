package org.potentia.internal.solver;

import java.util.Arrays;
import org.potentia.internal.lanes.LaneArray;
import org.potentia.internal.lanes.RowKernel;

/** Each state's POWER and value, summed over the samples of solved batches. */
public final class PowerSums {
  private final Batch batch;
  private final RowKernel kernel;
  private final int rows;

  /** The values' sums by row; then those of the rewards, or of POWER where it is looked ahead. */
  private final double[] sums;

  public PowerSums(Batch batch) {
    this.batch = batch;
    this.kernel = RowKernel.of(batch.plan.type(), batch.plan.width());
    this.rows = batch.values.rows();
    this.sums = new double[2 * rows];
  }

  /** Adds a range of the batch's lanes. */
  public void add(int fromLane, int toLane) {
    LaneArray second = batch.problem.dividesByGamma() ? batch.rewards : batch.nextValues();
    kernel.addSums(batch.values, fromLane, toLane, sums, 0);
    kernel.addSums(second, fromLane, toLane, sums, rows);
  }

  /** Writes POWER's sums by state and then the values', and starts again from zero. */
  public void drainTo(double[] target) {
    int[] stateOfRow = batch.problem.structure().stateOfRow();
    boolean divides = batch.problem.dividesByGamma();
    for (int row = 0; row < rows; row++) {
      double second = sums[rows + row];
      target[stateOfRow[row]] = divides ? batch.powerFrom(sums[row], second) : second;
      target[rows + stateOfRow[row]] = sums[row];
    }
    Arrays.fill(sums, 0);
  }
}
