package org.potentia.estimate;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.potentia.belief.BeliefSettings;
import org.potentia.estimate.Settings.Rows;
import org.potentia.estimate.Settings.Sampling;
import org.potentia.format.Models;
import org.potentia.internal.estimate.BatchListener;
import org.potentia.internal.estimate.Job;
import org.potentia.internal.estimate.LocalWorker;
import org.potentia.internal.estimate.StoppingRule;
import org.potentia.internal.estimate.Tally;
import org.potentia.model.Model;
import org.potentia.pair.PairRecipe;
import org.potentia.reward.Rewards;
import org.potentia.table.Table;
import org.potentia.testing.Folders;
import org.potentia.testing.TinyModels;
import org.potentia.theory.Comparison;
import org.potentia.theory.Environment;
import org.potentia.theory.Measure;

/** Over many seeds, 95% intervals hold the truth about 95% of the time. */
class CoverageTest {
  private static final int SEEDS = 600;

  /** 2.8 standard errors below 95%. */
  private static final double LEAST = 0.925;

  private static final double RARE = 0.002;
  private static final double BETTER_OF_TWO = 1 - (1 - RARE) * (1 - RARE);

  /** Row 0 is star in fig1.csv, row 1 its absorbing state, and row 0 of gamble.csv the safe bet. */
  @ParameterizedTest
  @CsvSource({
    "fig1.csv,   uniform,         STATES,  0.1, 0, 0.744793820695, 20",
    "fig1.csv,   uniform,         STATES,  0.1, 0, 0.744793820695, 1000",
    "fig1.csv,   uniform,         STATES,  0.1, 0, 0.744793820695, 20500",
    "fig1.csv,   uniform,         STATES,  0.1, 1, 0.5,            5000",
    "fig1.csv,   bernoulli(0.01), STATES,  0.5, 1, 0.01,           150",
    "fig1.csv,   bernoulli(0.01), STATES,  0.5, 1, 0.01,           3000",
    "gamble.csv, uniform,         ACTIONS, 0.9, 0, 0.419124898571, 40",
    "gamble.csv, uniform,         ACTIONS, 0.9, 0, 0.419124898571, 1500"
  })
  void inEverySamplingMode(
      String model, String rewards, Rows rows, double gamma, int row, double truth, int samples) {
    var subject = new Subject(Models.read(Folders.dataset(model).toString()));
    Settings base =
        Settings.DEFAULT.withRewards(Rewards.parse(rewards)).withTable(rows).withGamma(gamma);
    String prefix = rows == Rows.STATES ? "power_" : "";
    for (Sampling sampling : new Sampling[] {Sampling.IID, Sampling.STRATIFIED}) {
      double share =
          coverage(
              truth,
              seed -> {
                Settings settings = base.withSampling(sampling).withSeed(seed).withSamples(samples);
                return interval(run(subject, Recipe.of(settings)), row, prefix);
              });
      // Few samples, and counts of rare events, cover more than they need to.
      assertTrue(share >= LEAST && (share <= 0.99 || samples < 1000), sampling + " " + share);
    }
  }

  /** On the grid, a goal d steps away gives γ^(d-1), and one at the start gives 1. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "two        | bernoulli(0.002)                      | 0.9 | 300    | 0   | 0.003996",
        "two        | uniform(0,0.001);b=bernoulli(0.00001) | 0.9 | 100000 | 0   | 0.000509995",
        "one        | beta(0.01,5)                          | 0.9 | 100    | 0   | 0.001996008",
        "one        | beta(0.001,1)                         | 0.9 | 1000   | 0   | 0.000999001",
        "one        | pareto(1,2.1)                         | 0.9 | 1000   | 0   | 1.909090909",
        "grid:32x32 | one_state                             | 0.1 | 300    | 528 | 0.005799"
      })
  void underRareAndSkewedRewards(
      String name, String rewards, double gamma, int samples, int row, double truth) {
    var subject = new Subject(model(name));
    Settings base =
        Settings.DEFAULT.withRewards(Rewards.parse(rewards)).withGamma(gamma).withSamples(samples);
    assertCovers(
        truth, seed -> interval(run(subject, Recipe.of(base.withSeed(seed))), row, "power_"));
  }

  /** The last two are log-concave: a rare value above, and a long tail below. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "one | bernoulli(0.02)           | 0.02",
        "one | bernoulli(0.9995)         | 0.9995",
        "one | beta(5,0.05)              | 0.99009901",
        "two | uniform;b=constant(0.99)  | 0.99005",
        "one | beta(200,1)               | 0.995024876"
      })
  void atEveryCount(String name, String rewards, double truth) {
    var subject = new Subject(model(name));
    Settings base = Settings.DEFAULT.withRewards(Rewards.parse(rewards));
    for (int samples : new int[] {1, 2, 3, 5, 10, 30, 100, 300, 1000, 4000}) {
      Settings counted = base.withSamples(samples);
      assertCovers(
          truth, seed -> interval(run(subject, Recipe.of(counted.withSeed(seed))), 0, "power_"));
    }
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.004, 0.001})
  void whenSamplingToAPrecision(double precision) {
    var subject = new Subject(TinyModels.one());
    Settings base = Settings.DEFAULT.withRewards(Rewards.beta(0.001, 1)).withPrecision(precision);
    assertCovers(
        0.001 / 1.001, seed -> interval(run(subject, Recipe.of(base.withSeed(seed))), 0, "power_"));
  }

  @Test
  void forValues() {
    var subject = new Subject(TinyModels.two());
    assertCovers(
        RARE + 9 * BETTER_OF_TWO,
        seed -> interval(run(subject, Recipe.of(rare(seed))), 0, "value_"));
  }

  @Test
  void forBeliefs() {
    Model model = TinyModels.blindTwo();
    var subject = new Subject(model);
    IntFunction<Table> table =
        seed -> run(subject, BeliefSettings.DEFAULT.recipe(model, rare(seed)));
    assertCovers(BETTER_OF_TWO, seed -> interval(table.apply(seed), 0, "power_"));
    assertCovers(RARE + 9 * BETTER_OF_TWO, seed -> interval(table.apply(seed), 0, "value_"));
  }

  @Test
  void forTwoAgents() {
    var subject = new Subject(TinyModels.two());
    // Once A has stopped at a, H picks between two joint states.
    assertCovers(
        BETTER_OF_TWO,
        seed -> interval(run(subject, new PairRecipe(rare(seed), 1)), 1, "power_h_"));
  }

  /** In the second, the two differ by a rare draw of a above b. */
  @ParameterizedTest
  @CsvSource({"bernoulli(0.002), 0.001996", "uniform;b=constant(0.997), 0.0000045"})
  void forDifferences(String rewards, double truth) {
    Measure power =
        Comparison.ofStates(Environment.of(TinyModels.two()), "s", "b").measures().getFirst();
    Settings base =
        Settings.DEFAULT.withRewards(Rewards.parse(rewards)).withSamples(300).withTolerance(1e-9);
    assertCovers(
        truth,
        seed ->
            power
                .difference(
                    new org.potentia.theory.sample.Sampling(base.withSeed(seed), 1, Monitor.NONE))
                .difference());
  }

  @ParameterizedTest
  @CsvSource({
    "two,        0.9,  1000,   1.2",
    "two,        0.9,  100000, 1.05",
    "grid:8x8,   0.9,  100,    1.35",
    "grid:16x16, 0.99, 1000,   1.2",
    "grid:16x16, 1,    20000,  1.1"
  })
  void uniformRewardsKeepAboutStudentsInterval(
      String name, double gamma, int samples, double most) {
    Settings settings = Settings.DEFAULT.withGamma(gamma).withSamples(samples);
    Table table = run(new Subject(model(name)), Recipe.of(settings));
    double student = 2 * table.number(0, "power_se") + table.number(0, "error_bound");
    double ratio = interval(table, 0, "power_").halfWidth() / student;
    assertTrue(ratio < most, "wider by " + ratio);
  }

  private static Settings rare(int seed) {
    return Settings.DEFAULT.withRewards(Rewards.bernoulli(RARE)).withSamples(300).withSeed(seed);
  }

  private static Model model(String name) {
    return switch (name) {
      case "one" -> TinyModels.one();
      case "two" -> TinyModels.two();
      default -> Models.read(name);
    };
  }

  private static Table run(Subject subject, Recipe recipe) {
    Job job = recipe.prepare(subject);
    var tally = new Tally(job.quantities());
    var localWorker = new LocalWorker(job);
    for (long goal;
        (goal = StoppingRule.next(job, recipe.settings(), tally).samples()) > tally.samples(); ) {
      localWorker.tally(tally.samples(), goal, tally, BatchListener.NONE);
    }
    return job.table(tally);
  }

  private static Interval interval(Table table, int row, String prefix) {
    return new Interval(
        0, 0, table.number(row, prefix + "low"), table.number(row, prefix + "high"));
  }

  private static void assertCovers(double truth, IntFunction<Interval> bySeed) {
    double share = coverage(truth, bySeed);
    assertTrue(share >= LEAST, "covered " + share);
  }

  private static double coverage(double truth, IntFunction<Interval> bySeed) {
    long covered =
        IntStream.range(0, SEEDS)
            .mapToObj(bySeed)
            .filter(interval -> interval.low() <= truth && truth <= interval.high())
            .count();

    return (double) covered / SEEDS;
  }
}
