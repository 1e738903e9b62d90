package org.potentia.internal.reward.quantile;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import org.apache.commons.statistics.distribution.BetaDistribution;
import org.apache.commons.statistics.distribution.ContinuousDistribution;
import org.apache.commons.statistics.distribution.GammaDistribution;
import org.apache.commons.statistics.distribution.NormalDistribution;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.potentia.internal.lanes.RandomBits;
import org.potentia.internal.reward.Samples;

class QuantilesTest {
  static List<ContinuousDistribution> tabulated() {
    return List.of(
        BetaDistribution.of(2, 5),
        BetaDistribution.of(0.5, 0.5),
        BetaDistribution.of(0.1, 3),
        BetaDistribution.of(0.25, 3),
        BetaDistribution.of(0.05, 0.05),
        BetaDistribution.of(50, 50),
        BetaDistribution.of(1e4, 300),
        BetaDistribution.of(0.05, 5),
        GammaDistribution.of(0.1, 1),
        GammaDistribution.of(1, 1),
        NormalDistribution.of(0, 1));
  }

  @ParameterizedTest
  @MethodSource("tabulated")
  void tablesAndCurvesAreAsAccurateAsStated(ContinuousDistribution distribution) {
    var exact = ExactQuantiles.of(distribution);
    int[] draws = Samples.drawsAtEveryDepth();
    double[] values = new double[draws.length];
    for (Quantiles quantiles : List.of(new QuantileTable(exact), exact.approximated())) {
      quantiles.apply(draws, draws.length, values);
      for (int i = 0; i < draws.length; i++) {
        double tail = RandomBits.toUnit(draws[i] < 0 ? ~draws[i] : draws[i]);
        double allowed =
            quantiles instanceof QuantileTable
                ? QuantileTable.TOLERANCE * tail
                : Math.min(OctaveFit.TOLERANCE, OctaveFit.TAIL_TOLERANCE * tail);
        assertNear(distribution, draws[i], tail, values[i], allowed);
        assertEquals(exact.at(draws[i]), values[i], quantiles.approximationError().absolute());
      }
    }
  }

  /** The value's tail probability is right, or the value is as near as doubles and roots get. */
  private static void assertNear(
      ContinuousDistribution distribution, int draw, double tail, double value, double allowed) {
    double blur = 2e-13 * Math.abs(value);
    double[] ends = {value - blur, value + blur};
    double most =
        draw < 0
            ? distribution.survivalProbability(ends[0])
            : distribution.cumulativeProbability(ends[1]);
    double least =
        draw < 0
            ? distribution.survivalProbability(ends[1])
            : distribution.cumulativeProbability(ends[0]);
    assertTrue(least - allowed <= tail && tail <= most + allowed, draw + " gave " + value);
  }
}
