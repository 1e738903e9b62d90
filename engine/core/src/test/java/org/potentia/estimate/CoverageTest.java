package org.potentia.estimate;

import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.potentia.estimate.Settings.Rows;
import org.potentia.estimate.Settings.Sampling;
import org.potentia.format.Models;
import org.potentia.reward.Rewards;
import org.potentia.table.Table;
import org.potentia.testing.Folders;

/** Over many seeds, 95% intervals hold the truth about 95% of the time. */
class CoverageTest {
  private static final int SEEDS = 600;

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
      int covered = 0;
      for (int seed = 0; seed < SEEDS; seed++) {
        Job job = Recipe.of(base.withSampling(sampling).withSeed(seed)).prepare(subject);
        var tally = new Tally(job.quantities());
        new Tallier(job).tally(0, samples, tally, Monitor.NONE);
        Table table = job.table(tally);
        boolean holds =
            table.number(row, prefix + "low") <= truth
                && truth <= table.number(row, prefix + "high");
        covered += holds ? 1 : 0;
      }
      // 3.3 standard errors below 95%. Counts of rare events are discrete, and cover a little more.
      double share = (double) covered / SEEDS;
      assertTrue(share >= 0.92 && share <= 0.99, sampling + " covered " + share);
    }
  }
}
