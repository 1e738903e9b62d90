package org.potentia.reward;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import org.apache.commons.statistics.distribution.BetaDistribution;
import org.apache.commons.statistics.distribution.GammaDistribution;
import org.apache.commons.statistics.distribution.NormalDistribution;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.potentia.internal.lanes.LaneType;
import org.potentia.internal.lanes.RandomBits;
import org.potentia.internal.reward.RewardSource;
import org.potentia.internal.reward.Samples;
import org.potentia.internal.reward.quantile.Quantiles;
import org.potentia.model.Model;

class DrawingTest {
  /** More states than a tile holds. */
  private static final Model MODEL = Samples.grid(9, 8);

  @ParameterizedTest
  @ValueSource(
      strings = {
        "uniform",
        "beta(2,5);(0,0)=bernoulli(0.2);(3,3)=triangular(-1,0,1);same((1,1),(8,7))",
        "jaynes_prior",
        "bernoulli(0.01);not_all_equal",
        "k_states(5);(0,0)=constant(-1)",
        "dirichlet",
        "dirichlet(0.01)",
        "smooth(2)"
      })
  void aSampleIsTheSameOnEveryKernelAndWidth(String spec) {
    for (boolean stratified : List.of(false, true)) {
      var source = new RewardSource(Rewards.parse(spec).on(MODEL), 7, stratified);
      double[][] expected = Samples.of(source, MODEL, 512, LaneType.SCALAR, 1);
      for (LaneType type : LaneType.candidates(true)) {
        for (int width : List.of(type.lanes(), 128)) {
          double[][] actual = Samples.of(source, MODEL, expected.length, type, width);
          double rounding = type == LaneType.FLOAT ? 0x1p-24 * source.sampler().range() : 0;
          for (int sample = 0; sample < expected.length; sample++) {
            assertArrayEquals(expected[sample], actual[sample], rounding);
          }
        }
      }
    }
  }

  /** Each sample's rewards, next to those that exact arithmetic makes of the same draws. */
  @ParameterizedTest
  @ValueSource(strings = {"beta(0.2,0.3)", "normal(3,50)", "dirichlet(2)", "dirichlet(0.03)"})
  void noRewardIsFartherFromExactThanTheDrawError(String spec) {
    Model two = Samples.grid(1, 2);
    var source = new RewardSource(Rewards.parse(spec).on(two), 0, false);
    RandomBits bits = source.bits(LaneType.SCALAR);
    double[][] samples = Samples.of(source, two, 20_000, LaneType.SCALAR, 8);
    double worst = 0;
    for (int sample = 0; sample < samples.length; sample++) {
      long index = sample;
      IntToDoubleFunction u = dimension -> RandomBits.toUnit(bits.get(index, dimension));
      worst = Math.max(worst, Math.abs(samples[sample][0] - exactReward(spec, u)));
    }
    double stated = source.sampler().drawError();
    assertTrue(worst <= stated && stated < 20 * worst, worst + " against " + stated);
  }

  private static double exactReward(String spec, IntToDoubleFunction u) {
    double first = u.applyAsDouble(0);
    if (!spec.startsWith("dirichlet")) {
      return spec.startsWith("beta")
          ? BetaDistribution.of(0.2, 0.3).inverseCumulativeProbability(first)
          : NormalDistribution.of(3, 50).inverseCumulativeProbability(first);
    }
    boolean small = spec.contains("0.03");
    var gamma = GammaDistribution.of(small ? 1.03 : 2, 1);
    double odds =
        gamma.inverseCumulativeProbability(u.applyAsDouble(1))
            / gamma.inverseCumulativeProbability(first);
    return 1
        / (1 + odds * (small ? Math.pow(u.applyAsDouble(3) / u.applyAsDouble(2), 1 / 0.03) : 1));
  }

  @ParameterizedTest
  @ValueSource(strings = {"beta(5,2)", "beta(2,5)", "beta(0.2,0.3)", "normal", "pareto(1,3)"})
  void vectorsEvaluateACurveAsScalarsDo(String spec) {
    Quantiles curve = ((Marginal) Rewards.parse(spec)).inverseCdf().quantiles();
    assertEquals("OctaveFit", curve.getClass().getSimpleName());
    for (int[] draws :
        List.of(Samples.drawsAtEveryDepth(), new SplittableRandom(4).ints(5003).toArray())) {
      double[] together = new double[draws.length];
      double[] alone = new double[1];
      curve.apply(draws, draws.length, together);
      for (int i = 0; i < draws.length; i++) {
        curve.apply(new int[] {draws[i]}, 1, alone);
        assertEquals(alone[0], together[i]);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "bernoulli(0)",
        "bernoulli(1)",
        "beta(0.01,0.01)",
        "beta(1e6,1)",
        "beta(1,1e6)",
        "triangular(0,0,1)",
        "triangular(0,1,1)",
        "truncated_normal(-30,1)",
        "normal",
        "truncated_normal(31,1)",
        "truncated_normal(0,1e4)",
        "truncated_normal(1,1e-9)",
        "pareto(1,2.001)",
        "pareto(1,1e6)",
        "jaynes_prior"
      })
  void unitsStayInTheirIntervalAtTheLimits(String spec) {
    int[] draws = Samples.drawsAtEveryDepth();
    double[] units = new double[draws.length];
    ((Marginal) Rewards.parse(spec)).inverseCdf().quantiles().apply(draws, draws.length, units);
    for (double unit : units) {
      assertTrue(Double.compare(unit, 0) >= 0 && unit <= 1, spec + " gave " + unit);
    }
  }

  @Test
  void stratifiedRewardsFillEveryStratum() {
    var source = new RewardSource(Rewards.beta(2, 5).on(MODEL), 0, true);
    // Samples 512 to 543 are one block.
    double[] block =
        Arrays.copyOfRange(
            Samples.column(Samples.of(source, MODEL, 544, LaneType.SCALAR, 8), 3), 512, 544);
    double[] shares =
        Arrays.stream(block)
            .map(BetaDistribution.of(2, 5)::cumulativeProbability)
            .sorted()
            .toArray();
    for (int stratum = 0; stratum < 32; stratum++) {
      assertEquals(stratum, (int) (32 * shares[stratum]));
    }
  }

  @Test
  void anOverrideLeavesTheOtherStatesDrawsAlone() {
    double[][] plain = Samples.of("uniform", MODEL, 20);
    double[][] amended = Samples.of("uniform;(0,0)=uniform(-1,0)", MODEL, 20);
    for (int sample = 0; sample < plain.length; sample++) {
      plain[sample][0] -= 1;
      assertArrayEquals(plain[sample], amended[sample], 1e-15);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 5, 64, 70})
  void statesOnManyScalesKeepTheirOwnDraws(int statesPerScale) {
    Rewards rewards = Rewards.uniform(0, 1);
    for (int state = 0; state < MODEL.mdp().stateCount(); state++) {
      int high = 1 + state / statesPerScale;
      rewards = rewards.with(MODEL.mdp().stateName(state), Rewards.uniform(0, high));
    }
    double[][] plain = Samples.of("uniform", MODEL, 20);
    double[][] scaled = Samples.of(rewards.on(MODEL), MODEL, 20);
    for (int sample = 0; sample < plain.length; sample++) {
      for (int state = 0; state < plain[sample].length; state++) {
        int high = 1 + state / statesPerScale;
        assertEquals(high * plain[sample][state], scaled[sample][state], 1e-13);
      }
    }
  }

  @Test
  void permutingMovesRewards() {
    Model three = Samples.grid(1, 3);
    RewardSampler sampler = Rewards.uniform(0, 1).on(three);
    double[] before = Samples.of(sampler, three, 1)[0];
    assertArrayEquals(
        new double[] {before[2], before[0], before[1]},
        Samples.of(sampler.permuted(new int[] {1, 2, 0}), three, 1)[0]);
  }
}
