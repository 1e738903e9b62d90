package org.potentia.theory.sample;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.potentia.exact.ExactRewards;
import org.potentia.exact.RationalVector;
import org.potentia.lanes.RandomBits;
import org.potentia.reward.RewardSampler;
import org.potentia.theory.option.DecisionProcess;

/** The rewards b·r of a process's nodes, from rewards r on its hidden states. */
public final class BeliefRewards implements RewardSampler {
  private final RewardSampler hidden;
  private final DecisionProcess process;
  private final int stateCount;
  private final int[][] states;
  private final double[][] weights;

  public BeliefRewards(RewardSampler hidden, DecisionProcess process) {
    this.hidden = hidden;
    this.process = process;
    stateCount = process.stateNames().size();
    var beliefs =
        IntStream.range(0, process.graph().stateCount()).mapToObj(process::belief).toList();
    states = beliefs.stream().map(RationalVector::support).toArray(int[][]::new);
    weights = beliefs.stream().map(RationalVector::roundedValues).toArray(double[][]::new);
  }

  @Override
  public double low() {
    return hidden.low();
  }

  @Override
  public double range() {
    return hidden.range();
  }

  @Override
  public double drawError() {
    return hidden.drawError();
  }

  @Override
  public int dimensions() {
    return hidden.dimensions();
  }

  @Override
  public ExactRewards exact(RandomBits bits) {
    return hidden.exact(bits).mixed(process::belief, (stateCount + 2) * Math.ulp(1.0));
  }

  @Override
  public Drawer drawer(RandomBits bits, int width) {
    var draws = new Draws(hidden, bits, stateCount, width);
    double[] row = new double[width];
    return (firstSample, sink) -> {
      double[][] units = draws.draw(firstSample);
      for (int node = 0; node < states.length; node++) {
        Arrays.fill(row, 0);
        for (int k = 0; k < states[node].length; k++) {
          for (int lane = 0; lane < width; lane++) {
            row[lane] += weights[node][k] * units[states[node][k]][lane];
          }
        }
        // Rounded weights can sum to just above 1.
        Arrays.setAll(row, lane -> Math.min(1, row[lane]));
        sink.put(node, row, 0);
      }
    };
  }
}
