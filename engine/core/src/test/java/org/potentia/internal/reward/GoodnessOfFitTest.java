package org.potentia.internal.reward;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.apache.commons.statistics.distribution.BetaDistribution;
import org.apache.commons.statistics.distribution.ChiSquaredDistribution;
import org.apache.commons.statistics.distribution.ContinuousDistribution;
import org.apache.commons.statistics.distribution.NormalDistribution;
import org.apache.commons.statistics.distribution.ParetoDistribution;
import org.apache.commons.statistics.distribution.TriangularDistribution;
import org.apache.commons.statistics.distribution.TruncatedNormalDistribution;
import org.apache.commons.statistics.distribution.UniformContinuousDistribution;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.potentia.internal.lanes.LaneType;
import org.potentia.model.Grid;
import org.potentia.model.GridOptions;
import org.potentia.model.Model;
import org.potentia.reward.Rewards;

/**
 * Each distribution faces 50 chi-square tests at 1%, and fails on more than three rejections. A
 * right one would fail with 0.16% of seeds.
 */
class GoodnessOfFitTest {
  private static final int TRIALS = 50;
  private static final int PER_TRIAL = 1000;
  private static final int MAX_REJECTIONS = 3;
  private static final Model FOUR = Samples.grid(2, 2);

  static List<Arguments> continuous() {
    return List.of(
        fits("uniform", UniformContinuousDistribution.of(0, 1)),
        fits("uniform(-3,5)", UniformContinuousDistribution.of(-3, 5)),
        fits("uniform_0_1_manual", UniformContinuousDistribution.of(0, 1)),
        fits("beta(2,5)", BetaDistribution.of(2, 5)),
        fits("beta(0.2,0.3)", BetaDistribution.of(0.2, 0.3)),
        fits("beta(900,40)", BetaDistribution.of(900, 40)),
        fits("triangular(-1,0,3)", TriangularDistribution.of(-1, 0, 3)),
        fits("triangular(0,0,1)", TriangularDistribution.of(0, 0, 1)),
        fits("triangular(0,1,1)", TriangularDistribution.of(0, 1, 1)),
        fits("truncated_normal(0.3,0.2)", TruncatedNormalDistribution.of(0.3, 0.2, 0, 1)),
        fits("truncated_normal(0,1,8,9)", TruncatedNormalDistribution.of(0, 1, 8, 9)),
        fits("normal(2,3)", NormalDistribution.of(2, 3)),
        fits("pareto(2,3)", ParetoDistribution.of(2, 3)),
        arguments("jaynes_prior", (DoubleUnaryOperator) GoodnessOfFitTest::jaynesCdf),
        fits("dirichlet", BetaDistribution.of(1, 3)),
        fits("dirichlet(0.1)", BetaDistribution.of(0.1, 0.3)),
        fits("dirichlet(0.05)", BetaDistribution.of(0.05, 0.15)),
        fits("dirichlet(7);(1,1)=constant(-2)", BetaDistribution.of(7, 14)),
        fits("dirichlet(2);same((0,0),(0,1))", BetaDistribution.of(2, 4)),
        fits("smooth(1.5)", UniformContinuousDistribution.of(0, 1)),
        fits("normal;(0,1)=beta(1,2)", BetaDistribution.of(1, 2)),
        fits("beta(1,2);(0,0)=uniform(-9,9)", BetaDistribution.of(1, 2)));
  }

  @ParameterizedTest
  @MethodSource("continuous")
  void fillsDecilesEvenly(String spec, DoubleUnaryOperator cdf) {
    assertTrue(rejections(draw(spec), decile(cdf), _ -> 0.1, 10) <= MAX_REJECTIONS);
  }

  @Test
  void aSlightlyWrongDistributionIsRejected() {
    var wrong = BetaDistribution.of(2.1, 5);
    assertTrue(
        rejections(draw("beta(2,5)"), decile(wrong::cumulativeProbability), _ -> 0.1, 10)
            > MAX_REJECTIONS);
  }

  /** A vector of four zeros and ones, as the bits of a number, has a weight. */
  static List<Arguments> discrete() {
    return List.of(
        weighs("bernoulli(0.3)", bits -> coins(bits, 0.3)),
        weighs("one_state", bits -> Integer.bitCount(bits) == 1 ? 1 : 0),
        weighs("k_states(2)", bits -> Integer.bitCount(bits) == 2 ? 1 : 0),
        weighs("k_states(3)", bits -> Integer.bitCount(bits) == 3 ? 1 : 0),
        weighs("one_state;same((0,0),(0,1))", bits -> bits == 3 || bits == 4 || bits == 8 ? 1 : 0),
        weighs("bernoulli(0.3);not_all_equal", bits -> bits % 15 == 0 ? 0 : coins(bits, 0.3)),
        weighs("bernoulli(1e-15);not_all_equal", bits -> Integer.bitCount(bits) == 1 ? 1 : 0),
        weighs(
            "bernoulli(0.7);(1,0)=constant(1);not_all_equal",
            bits -> (bits & 4) == 0 || bits == 15 ? 0 : coins(bits, 0.7)));
  }

  @ParameterizedTest
  @MethodSource("discrete")
  void givesEachVectorItsShare(String spec, IntToDoubleFunction weight) {
    double total = IntStream.range(0, 16).mapToDouble(weight).sum();
    ToIntFunction<double[]> bits = r -> (int) (r[0] + 2 * r[1] + 4 * r[2] + 8 * r[3]);
    IntToDoubleFunction share = bin -> weight.applyAsDouble(bin) / total;
    assertTrue(rejections(draw(spec), bits, share, 16) <= MAX_REJECTIONS);

    // Stratifying leaves the shares as they are.
    var source = new RewardSource(Rewards.parse(spec).on(FOUR), 1, true);
    double[][] stratified = Samples.of(source, FOUR, TRIALS * PER_TRIAL, LaneType.SCALAR, 8);
    for (int bin = 0; bin < 16; bin++) {
      int wanted = bin;
      double seen =
          (double) Arrays.stream(stratified).filter(r -> bits.applyAsInt(r) == wanted).count();
      assertEquals(share.applyAsDouble(bin), seen / stratified.length, 0.01);
    }
  }

  @ParameterizedTest
  @CsvSource({"0.5,false", "2,false", "5,false", "2,true"})
  void smoothRewardsHaveTheStatedCorrelation(double length, boolean wrap) {
    GridOptions plain = GridOptions.DEFAULT;
    var options = plain.withWrap(wrap);
    Grid grid = Grid.open(12, 14, options);
    Model model = Model.of(grid);
    double[][] samples = Samples.of(Rewards.smooth(length).on(model), model, 10_000);
    for (int[] cell : new int[][] {{0, 1}, {1, 0}, {2, 1}, {0, 4}, {11, 13}}) {
      int other = grid.state(cell[0], cell[1]);
      double distance = wrap && cell[0] == 11 ? Math.sqrt(2) : Math.hypot(cell[0], cell[1]);
      double gaussian = Math.exp(-distance * distance / (2 * length * length));
      double seen =
          Arrays.stream(samples).mapToDouble(r -> 12 * (r[0] - 0.5) * (r[other] - 0.5)).sum();
      // The rank correlation of a bivariate normal distribution.
      assertEquals(6 / Math.PI * Math.asin(gaussian / 2), seen / samples.length, 0.04);
    }
  }

  @ParameterizedTest
  @CsvSource({"0.001", "0.1", "1", "1e6"})
  void dirichletRewardsSumToOne(double concentration) {
    for (double[] rewards : Samples.of(Rewards.dirichlet(concentration).on(FOUR), FOUR, 5000)) {
      assertEquals(1, Arrays.stream(rewards).sum(), 1e-14);
    }
  }

  private static double[][] draw(String spec) {
    return Samples.of(spec, FOUR, TRIALS * PER_TRIAL);
  }

  private static ToIntFunction<double[]> decile(DoubleUnaryOperator cdf) {
    return rewards -> Math.min(9, (int) (10 * cdf.applyAsDouble(rewards[1])));
  }

  private static int rejections(
      double[][] samples, ToIntFunction<double[]> bin, IntToDoubleFunction share, int bins) {
    long possible = IntStream.range(0, bins).filter(i -> share.applyAsDouble(i) > 0).count();
    double critical = ChiSquaredDistribution.of(possible - 1.0).inverseSurvivalProbability(0.01);
    int rejections = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
      int[] seen = new int[bins];
      for (int i = 0; i < PER_TRIAL; i++) {
        seen[bin.applyAsInt(samples[trial * PER_TRIAL + i])]++;
      }
      double statistic = 0;
      for (int i = 0; i < bins; i++) {
        double expected = PER_TRIAL * share.applyAsDouble(i);
        assertTrue(expected > 0 || seen[i] == 0, "an impossible vector was drawn");
        statistic += expected > 0 ? Math.pow(seen[i] - expected, 2) / expected : 0;
      }
      rejections += statistic > critical ? 1 : 0;
    }
    return rejections;
  }

  private static double jaynesCdf(double x) {
    double below = 0;
    double total = 0;
    for (int bin = 0; bin < 99; bin++) {
      double weight = 1 / ((bin + 0.5) * (98.5 - bin));
      below += weight * Math.clamp(99 * x - bin, 0, 1);
      total += weight;
    }
    return below / total;
  }

  private static double coins(int bits, double p) {
    return Math.pow(p / (1 - p), Integer.bitCount(bits));
  }

  private static Arguments fits(String spec, ContinuousDistribution distribution) {
    return arguments(spec, (DoubleUnaryOperator) distribution::cumulativeProbability);
  }

  private static Arguments weighs(String spec, IntToDoubleFunction weight) {
    return arguments(spec, weight);
  }
}
