package org.potentia.pair;

import java.util.Arrays;
import org.potentia.internal.estimate.BatchEvaluator;
import org.potentia.internal.lanes.LaneArray;
import org.potentia.internal.lanes.RowKernel;
import org.potentia.internal.lanes.SampleBlocks;
import org.potentia.internal.reward.RewardSource;
import org.potentia.internal.solver.Problem;

/** Measures a {@link Game}'s {@link Quantities}. */
final class PairEvaluator implements BatchEvaluator {
  private final Game game;
  private final int[] stateOfRow;
  private final RewardSource source;
  private final Quantities quantities;
  private final RowKernel kernel;

  // The running sums of one block. The arrays are by row.
  private final double[] powerH;
  private final double[] powerA;
  private final double[] baseline;
  private int samples;
  private int undecided;
  private int unsettled;
  private int group;

  private long firstSample;

  PairEvaluator(Game game, int[] stateOfRow, RewardSource source) {
    this.source = source;
    this.game = game;
    this.stateOfRow = stateOfRow;
    this.quantities = new Quantities(stateOfRow.length);
    LaneArray shape = game.baseline();
    this.kernel = RowKernel.of(shape.type(), shape.width());
    this.powerH = new double[stateOfRow.length];
    this.powerA = new double[stateOfRow.length];
    this.baseline = new double[stateOfRow.length];
  }

  @Override
  public double measure(long firstSample, int lanes) {
    this.firstSample = firstSample;
    return game.play(firstSample) + Problem.TALLY_ERROR;
  }

  @Override
  public void add(int fromLane, int toLane) {
    kernel.addSums(game.power(Agent.H), fromLane, toLane, powerH, 0);
    kernel.addSums(game.power(Agent.A), fromLane, toLane, powerA, 0);
    kernel.addSums(game.baseline(), fromLane, toLane, baseline, 0);
    long lanes = (1L << toLane) - (1L << fromLane);
    undecided += Long.bitCount(game.undecided() & lanes);
    unsettled += Long.bitCount(game.unsettled() & lanes);
    samples += toLane - fromLane;
    // Whole blocks take turns, since only they are independent of each other.
    long sample = firstSample + fromLane;
    group = (int) (sample / SampleBlocks.size(sample) % Quantities.GROUPS);
  }

  @Override
  public void drainTo(double[] sums) {
    Arrays.fill(sums, 0);
    sums[Quantities.UNDECIDED] = undecided;
    sums[Quantities.UNSETTLED] = unsettled;
    sums[Quantities.member(group)] = samples;
    drain(powerH, Agent.H, sums);
    drain(powerA, Agent.A, sums);
    for (int row = 0; row < stateOfRow.length; row++) {
      sums[quantities.baseline(stateOfRow[row])] = baseline[row];
    }
    Arrays.fill(baseline, 0);
    undecided = 0;
    unsettled = 0;
    samples = 0;
  }

  private void drain(double[] power, Agent agent, double[] sums) {
    for (int row = 0; row < stateOfRow.length; row++) {
      sums[quantities.power(agent, stateOfRow[row])] = power[row];
      sums[quantities.power(agent, stateOfRow[row], group)] = power[row];
    }
    Arrays.fill(power, 0);
  }

  /** Gives H's rewards; then H's POWER, A's POWER and A's rewards. */
  @Override
  public void readSample(int lane, double[] rewards, double[] power) {
    read(game.rewards(Agent.H), lane, rewards, 0);
    read(game.power(Agent.H), lane, power, 0);
    read(game.power(Agent.A), lane, power, stateOfRow.length);
    read(game.rewards(Agent.A), lane, power, 2 * stateOfRow.length);
  }

  private void read(LaneArray units, int lane, double[] byState, int offset) {
    for (int row = 0; row < stateOfRow.length; row++) {
      byState[offset + stateOfRow[row]] = source.reward(units.get(row, lane));
    }
  }

  @Override
  public double sweeps() {
    return game.sweeps();
  }
}
