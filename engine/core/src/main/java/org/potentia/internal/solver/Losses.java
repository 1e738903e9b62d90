package org.potentia.internal.solver;

import java.util.Arrays;
import org.potentia.internal.lanes.LaneArray;
import org.potentia.internal.lanes.RowKernel;

/**
 * Sums over samples of what each choice loses against its state's no-op: max(0, q(s, noop) - q(s,
 * a)), where q is the expected normalised value of the next state.
 */
public final class Losses {
  /** How many numbers are found before they are summed: few enough to stay in the L1 cache. */
  private static final int TILE = 4096;

  private final LaneArray values;
  private final int choices;
  private final int[] noopOfRow;
  private final LossKernel kernel;
  private final RowKernel rowKernel;
  private final LaneArray baselines;
  private final LaneArray tile;

  /** By choice, and then what the last tile has to spare. */
  private final double[] sums;

  /** Takes each state's no-op, as a choice. */
  public Losses(Batch batch, int[] noops) {
    Structure structure = batch.problem().structure();
    values = batch.values();
    choices = structure.mdp().choiceCount();
    noopOfRow = Arrays.stream(structure.stateOfRow()).map(state -> noops[state]).toArray();
    kernel =
        LossKernel.of(
            values.type(), structure.mdp(), LookaheadTable.expectations(structure, values).steps);
    rowKernel = RowKernel.of(values.type(), values.width());
    baselines = values.blank();
    tile = new LaneArray(values.type(), Math.min(choices, TILE / values.width()), values.width());
    sums = new double[choices + tile.rows()];
  }

  /** A bound on what rounding adds to the error of one q, and to that of a sum over the lanes. */
  public static double rounding(Plan plan) {
    int additions = Integer.numberOfTrailingZeros(plan.width());
    return (plan.problem().structure().longestChoice() + additions + 4) * plan.type().roundoff();
  }

  /** Comes after each batch is solved. */
  public void findBaselines() {
    kernel.findBaselines(values, noopOfRow, baselines);
  }

  /** Adds a range of the batch's lanes. */
  public void add(int fromLane, int toLane) {
    for (int from = 0; from < choices; from += tile.rows()) {
      kernel.findLosses(from, Math.min(choices, from + tile.rows()), values, baselines, tile);
      rowKernel.addSums(tile, fromLane, toLane, sums, from);
    }
  }

  /** Writes the sums by choice from the offset on, and starts again from zero. */
  public void drainTo(double[] target, int offset) {
    System.arraycopy(sums, 0, target, offset, choices);
    Arrays.fill(sums, 0);
  }
}
