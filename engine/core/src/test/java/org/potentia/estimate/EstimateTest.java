package org.potentia.estimate;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.potentia.Power;
import org.potentia.format.Models;
import org.potentia.internal.estimate.BatchEvaluator;
import org.potentia.internal.estimate.BatchListener;
import org.potentia.internal.estimate.Job;
import org.potentia.internal.estimate.LocalWorker;
import org.potentia.internal.estimate.Tally;
import org.potentia.model.BadInputException;
import org.potentia.model.Mdp;
import org.potentia.reward.Rewards;
import org.potentia.table.Table;
import org.potentia.testing.ExactSolution;
import org.potentia.testing.Folders;

class EstimateTest {
  private static final Settings FEW = Settings.DEFAULT.withSamples(3001);

  private static Power dataset(String name) {
    return Power.of(Folders.dataset(name).toString());
  }

  static Stream<Settings> repeatable() {
    return Stream.of(
        FEW,
        FEW.withSampling(Settings.Sampling.IID).withGamma(0.01),
        FEW.withTable(Settings.Rows.ACTIONS).withRewards(Rewards.parse("bernoulli(0.3)")),
        FEW.withPrecision(0.004),
        FEW.withVectors(false));
  }

  @ParameterizedTest
  @MethodSource("repeatable")
  void anyThreadCountGivesTheSameBits(Settings settings) {
    for (Power power : List.of(Power.of("grid:9x11"), dataset("gamble.csv"))) {
      Table alone = power.withThreads(1).estimate(settings);
      assertEquals(alone, power.withThreads(2).estimate(settings));
      assertEquals(alone, power.withThreads(7).estimate(settings));
    }
  }

  @Tag("kernel")
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "uniform(1000,1001) | 0.9999 | 1e-9",
        "uniform(1000,1001) | 0.99   | 1e-4",
        "uniform(-7,-2)     | 1e-9   | 1e-9",
        "uniform(-1,1)      | 0.9    | 1e-4",
        "bernoulli(0.4)     | 0.5    | 1e-4"
      })
  void theBoundHoldsForEachSampleAndForTheMean(String rewards, double gamma, double tolerance) {
    Settings settings =
        FEW.withSamples(300)
            .withRewards(Rewards.parse(rewards))
            .withGamma(gamma)
            .withTolerance(tolerance);
    for (String name : List.of("fig1.csv", "gamble.csv", "cycle.csv", "tiger.csv")) {
      Power power = dataset(name);
      Mdp mdp = power.model().mdp();
      var subject = new Subject(power.model());
      Table table = power.estimate(settings);
      double bound = table.number(0, "error_bound");
      assertTrue(bound <= tolerance);
      // The scalar kernel gives the same samples' rewards without rounding them to floats.
      Job job = Recipe.of(settings).prepare(subject);
      Job scalar = Recipe.of(settings.withVectors(false)).prepare(subject);
      double[] mean = new double[mdp.stateCount()];
      for (int sample = 0; sample < 300; sample++) {
        var exact = new ExactSolution(mdp, gamma, read(scalar, mdp, sample)[0]);
        double[] found = read(job, mdp, sample)[1];
        for (int state = 0; state < mean.length; state++) {
          assertEquals(exact.power(state), found[state], bound + 1e-12, name);
          mean[state] += (exact.power(state) - table.number(state, "power")) / 300;
        }
      }
      for (double error : mean) {
        assertEquals(0, error, bound + 1e-12, name);
      }
    }
  }

  private static double[][] read(Job job, Mdp mdp, int sample) {
    BatchEvaluator evaluator = job.newEvaluator();
    evaluator.measure(sample & -job.width(), job.width());
    double[][] rewardsAndPower = new double[2][mdp.stateCount()];
    evaluator.readSample(sample % job.width(), rewardsAndPower[0], rewardsAndPower[1]);
    return rewardsAndPower;
  }

  @Test
  void aToleranceThatDoublesCannotProveIsRefused() {
    Power power = dataset("gamble.csv");
    assertThrows(BadInputException.class, () -> power.estimate(FEW.withTolerance(1e-16)));
    assertThrows(
        BadInputException.class,
        () -> power.estimate(FEW.withGamma(1 - 1e-14).withTolerance(1e-4)));
  }

  @Test
  void precisionIsReachedWithoutMuchToSpare() {
    Table table = Power.of("grid:4x4").estimate(FEW.withPrecision(5e-4));
    double widest = 0;
    for (int row = 0; row < 16; row++) {
      widest = Math.max(widest, table.number(row, "power_high") - table.number(row, "power_low"));
      assertTrue(table.number(row, "error_bound") <= 5e-5);
    }
    assertTrue(widest / 2 <= 5e-4 && widest / 2 > 3e-4, "half-width " + widest / 2);
  }

  @Test
  void whatWasNeverSeenKeepsAPositiveUpperEnd() {
    Settings rare = FEW.withSamples(100).withRewards(Rewards.parse("bernoulli(1e-6)"));
    Table states = dataset("fig1.csv").estimate(rare);
    assertEquals(0, states.number(0, "power"));
    assertTrue(states.number(0, "power_high") > 0.03);
    Mdp dominated = Mdp.builder().add("s", "good", "high", 1).add("s", "bad", "low", 1).build();
    Table actions =
        Power.of(dominated)
            .estimate(
                rare.withRewards(Rewards.parse("uniform;high=uniform(2,3)"))
                    .withTable(Settings.Rows.ACTIONS));
    assertEquals(0, actions.number(1, "optimality_probability"));
    assertTrue(actions.number(1, "high") > 0.03);
  }

  @Test
  void oneSampleHasNoStandardErrorAndAnIntervalOfTheWholeRange() {
    Table table = dataset("fig1.csv").estimate(FEW.withSamples(1));
    assertNull(table.cell(0, "power_se"));
    assertTrue(table.number(0, "power_low") <= 0 && table.number(0, "power_high") >= 1);
  }

  @Test
  void samplesPastTwoToTheThirtyOneAreNewOnes() {
    Job job = Recipe.of(FEW).prepare(new Subject(Models.read("grid:2x2")));
    var early = new Tally(job.quantities());
    var late = new Tally(job.quantities());
    new LocalWorker(job).tally(1L << 20, (1L << 20) + 2048, early, BatchListener.NONE);
    new LocalWorker(job)
        .tally((1L << 32) + (1L << 20), (1L << 32) + (1L << 20) + 2048, late, BatchListener.NONE);
    assertEquals(early.mean(0), late.mean(0), 0.02);
    assertFalse(early.mean(0) == late.mean(0));
  }

  @Test
  void aMonitorSeesProgressAndCanCancel() {
    var seen = new AtomicLong();
    var impatient =
        new Monitor() {
          @Override
          public void progress(long done, long expected) {
            seen.set(expected);
            throw new CancellationException();
          }
        };
    Power power = Power.of("grid:8x8").withMonitor(impatient);
    assertThrows(CancellationException.class, () -> power.estimate(FEW.withSamples(1L << 40)));
    assertEquals(1L << 40, seen.get());
  }

  @Test
  void anInterruptCancels() {
    Thread.currentThread().interrupt();
    try {
      assertThrows(
          CancellationException.class,
          () -> Power.of("grid:8x8").estimate(FEW.withSamples(1L << 40)));
    } finally {
      assertTrue(Thread.interrupted());
    }
  }
}
