package org.potentia.pair;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.potentia.testing.Faults.assertRefused;

import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.potentia.estimate.Settings;
import org.potentia.estimate.Subject;
import org.potentia.format.Models;
import org.potentia.model.Mdp;
import org.potentia.model.Model;
import org.potentia.reward.Rewards;
import org.potentia.table.Table;

final class PairJobTest {
  private static final Settings SETTINGS = Settings.DEFAULT.withGamma(0.6).withSamples(3000);

  private final Subject corridor = new Subject(Models.read("grid:1x3"));

  @ParameterizedTest
  @ValueSource(doubles = {-1, -0.4, 0, 0.7, 1})
  void rewardsAreCopiedOrMirroredAsOftenAsAsked(double correlation) {
    Settings settings = SETTINGS.withRewards(Rewards.uniform(2, 6));
    PairJob job =
        new PairRecipe(settings, correlation).prepare(new Subject(Models.read("grid:3x3")));
    int copies = 0;
    double sum = 0;
    int draws = 40 * job.joint().stateCount();
    for (int sample = 0; sample < 40; sample++) {
      Play play = job.play(sample);
      for (int state = 0; state < job.joint().stateCount(); state++) {
        double h = play.reward(Agent.H, state);
        copies += play.reward(Agent.A, state) == (correlation < 0 ? 8 - h : h) ? 1 : 0;
        sum += play.reward(Agent.A, state);
      }
    }
    double chance = Math.abs(correlation);
    assertEquals(chance, (double) copies / draws, 4 * Math.sqrt(chance * (1 - chance) / draws));
    assertEquals(4, sum / draws, 4 * Math.sqrt(16.0 / 12 / draws));
  }

  @Test
  void resultsDoNotDependOnThreads() {
    var recipe =
        new PairRecipe(
            SETTINGS.withGamma(0.95).withSamples(5001), 0.9, 0.5, SeedPolicy.UNIFORM, 3, true);
    assertEquals(Pairs.run(corridor, recipe, 1), Pairs.run(corridor, recipe, 3));
  }

  @Test
  void withOneGoalBestResponsesOnlyHelpAndAlwaysSettle() {
    Table once = Pairs.run(corridor, new PairRecipe(SETTINGS, 1));
    Table often =
        Pairs.run(corridor, new PairRecipe(SETTINGS, 0.6, 1, SeedPolicy.UNIFORM, 50, false));
    assertNull(once.cell(0, "settled"));
    assertEquals(1, often.number(0, "settled"));
    assertArrayEquals(Pairs.column(once, "power_a"), Pairs.column(once, "power_h"), 2e-4);
    for (int row = 0; row < once.rows().size(); row++) {
      assertTrue(once.number(row, "baseline_h") < once.number(row, "power_h"));
      assertTrue(once.number(row, "power_h") < often.number(row, "power_h"));
    }
  }

  @Test
  void samplesToAPrecisionForBothAgents() {
    Table table = Pairs.run(corridor, new PairRecipe(SETTINGS.withPrecision(0.004), 0));
    for (int row = 0; row < table.rows().size(); row++) {
      for (String power : new String[] {"power_h", "power_a"}) {
        assertTrue(table.number(row, power + "_high") - table.number(row, power + "_low") <= 0.008);
      }
    }
  }

  /** H's second action is worse by the given amount, and only it leaves A a chance of its goal. */
  @ParameterizedTest
  @CsvSource({"0, 0.5", "1e-10, 0", "1e-14, 0", "-1e-14, 1"})
  void policiesSplitTrueTiesAlone(double loss, double share) {
    Mdp mdp =
        Mdp.builder()
            .add("s_H^s_A", "best_H^wait_A", "good_H^s_A", 1)
            .add("s_H^s_A", "near_H^wait_A", "near_H^s_A", 1)
            .build();
    Rewards rewards =
        Rewards.uniform(0, 1)
            .with("good_H^s_A", Rewards.constant(0.5))
            .with("near_H^s_A", Rewards.constant(0.5 - loss));
    var recipe = new PairRecipe(SETTINGS.withRewards(rewards).withSamples(21), 0);
    var subject = new Subject(Model.of(mdp));
    Play play = recipe.prepare(subject).play(0);
    assertTrue(play.isDecided());
    assertEquals(share, play.policy(Agent.H, 0)[1]);
    assertEquals(0, Pairs.run(subject, recipe).number(0, "undecided"));
  }

  @ParameterizedTest
  @ValueSource(ints = {1000, 5000})
  void alignmentIntervalsCoverTheTruth(int samples) {
    Table large = Pairs.run(corridor, new PairRecipe(SETTINGS.withSamples(400_000), 0));
    double truth = large.number(0, "alignment");
    assertEquals(
        pearson(Pairs.column(large, "power_h"), Pairs.column(large, "power_a")), truth, 1e-12);
    int runs = 100;
    int covered = 0;
    double widths = 0;
    double squares = 0;
    for (int seed = 1; seed <= runs; seed++) {
      Table table =
          Pairs.run(corridor, new PairRecipe(SETTINGS.withSamples(samples).withSeed(seed), 0));
      double low = table.number(0, "alignment_low");
      double high = table.number(0, "alignment_high");
      covered += low <= truth && truth <= high ? 1 : 0;
      widths += (high - low) / runs;
      squares += Math.pow(table.number(0, "alignment") - truth, 2) / runs;
    }
    assertTrue(covered >= 0.9 * runs, covered + " covered");
    assertTrue(widths < 8 * Math.sqrt(squares), widths + " wide for " + Math.sqrt(squares));
  }

  private static double pearson(double[] x, double[] y) {
    double meanX = Arrays.stream(x).average().orElseThrow();
    double meanY = Arrays.stream(y).average().orElseThrow();
    double xy = 0;
    double xx = 0;
    double yy = 0;
    for (int i = 0; i < x.length; i++) {
      xy += (x[i] - meanX) * (y[i] - meanY);
      xx += (x[i] - meanX) * (x[i] - meanX);
      yy += (y[i] - meanY) * (y[i] - meanY);
    }
    return xy / Math.sqrt(xx * yy);
  }

  @Test
  void constantPowerHasNoAlignment() {
    Table table = Pairs.run(corridor, new PairRecipe(SETTINGS.withRewards(Rewards.constant(3)), 0));
    assertEquals(3, table.number(0, "power_a"));
    assertNull(table.cell(0, "alignment"));
    Table single = Pairs.run(corridor, new PairRecipe(SETTINGS.withSamples(1), 0));
    assertFalse(Double.isNaN(single.number(0, "alignment")));
    assertEquals(-1, single.number(0, "alignment_low"));
  }

  @Test
  void noiseAloneShowsNoAlignment() {
    // A fixed agent with rewards of its own has the mean reward as its POWER in every state.
    for (int seed = 0; seed < 10; seed++) {
      var recipe =
          new PairRecipe(
              SETTINGS.withSeed(seed), 0.6, 0, SeedPolicy.UNIFORM, PairRecipe.FIXED, false);
      Table table = Pairs.run(corridor, recipe);
      assertEquals(2, table.number(0, "alignment_high") - table.number(0, "alignment_low"));
    }
  }

  @Test
  void refusesWhatItCannotProve() {
    assertRefused(() -> new PairRecipe(SETTINGS.withGamma(1), 0), "--gamma 1");
    assertRefused(() -> new PairRecipe(SETTINGS, Double.NaN), "--correlation");
    assertRefused(
        () -> new PairRecipe(SETTINGS.withRewards(Rewards.beta(2, 5)), -0.5).prepare(corridor),
        "symmetric");
    assertRefused(
        () -> new PairRecipe(SETTINGS.withGamma(0.9999).withTolerance(1e-11), 0).prepare(corridor),
        "--tolerance");
  }
}
