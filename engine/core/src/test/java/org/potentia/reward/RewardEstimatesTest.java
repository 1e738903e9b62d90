package org.potentia.reward;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.potentia.Power;
import org.potentia.estimate.Recipe;
import org.potentia.estimate.Settings;
import org.potentia.format.Models;
import org.potentia.internal.estimate.Means;
import org.potentia.internal.estimate.Planning;
import org.potentia.internal.estimate.Tally;
import org.potentia.internal.format.CsvSheet;
import org.potentia.internal.reward.RewardSource;
import org.potentia.model.Model;
import org.potentia.table.Table;
import org.potentia.testing.Folders;

/** The distributions, through the whole engine. */
class RewardEstimatesTest {
  /**
   * Its state r_hall chooses between two absorbing states, so its POWER is the mean best of two.
   */
  private static final Model FORK = Models.read(Folders.dataset("fork.csv").toString());

  private static final int HALL = FORK.mdp().state("r_hall");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          bernoulli(0.2)                    | 0.36
          beta(2,1)                         | 0.8
          triangular                        | 0.6166666667
          normal(-1,2)                      | 0.1283791671
          pareto(1,3)                       | 1.8
          one_state                         | 0.3333333333
          k_states(2)                       | 0.6
          dirichlet                         | 0.25
          constant(-4)                      | -4
          uniform;same(r_first,r_second)    | 0.5
          uniform;r_first=uniform(-1,0)     | 0.5
          """)
  void matchesTheClosedForm(String spec, double power) throws IOException {
    for (double gamma : new double[] {0, 1e-6, 0.9}) {
      Table table =
          estimate(FORK, Settings.DEFAULT.withRewards(Rewards.parse(spec)).withGamma(gamma));
      double allowed = 5 * table.number(HALL, "power_se") + table.number(HALL, "error_bound");
      assertEquals(power, table.number(HALL, "power"), allowed + 1e-9, "gamma " + gamma);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"pareto(1,2.1)", "normal(5,1)"})
  void longTailsKeepTheToleranceAndAreNoted(String spec) throws IOException {
    Model gamble = Models.read(Folders.dataset("gamble.csv").toString());
    Settings settings = Settings.DEFAULT.withRewards(Rewards.parse(spec)).withSamples(20_000);
    assertTrue(estimate(gamble, settings).number(0, "error_bound") < 2e-3);
    assertTrue(estimate(gamble, settings.withTolerance(1e-6)).number(0, "error_bound") <= 1e-6);
    assertTrue(
        Planning.source(settings, gamble)
            .sampler()
            .notes()
            .getFirst()
            .startsWith(spec + " is unbounded"));
    assertEquals(List.of(), Rewards.beta(2, 5).on(gamble).notes());
  }

  @Test
  void intervalsIncludeTheErrorOfTabulatedQuantiles() {
    var tabulated = new RewardSource(Rewards.beta(2, 2).on(FORK), 0, false);
    var exact = tabulated.with(Rewards.uniform(0, 1).on(FORK));
    var tally = new Tally(1);
    double extra =
        new Means(tally, tabulated).ofRewards(0).halfWidth()
            - new Means(tally, exact).ofRewards(0).halfWidth();
    assertEquals(tabulated.sampler().drawError(), extra, 1e-15);
    assertTrue(extra > 1e-8 && extra < 1e-6, "" + extra);
  }

  @Test
  void solvesEachRowOfAFileOnce(@TempDir Path folder) throws IOException {
    String text =
        "r_first,r_second,start,l_hall,l_end,r_hall\n1,2,0,0,0,0\n7,-3,0,0,0,0\n0,0,9,0,0,0";
    Rewards rewards = Rewards.file(Files.writeString(folder.resolve("r.csv"), text));
    Table table = estimate(FORK, Settings.DEFAULT.withRewards(rewards));
    assertEquals(3, table.number(HALL, "samples"));
    assertEquals(3, table.number(HALL, "power"), table.number(HALL, "error_bound"));
  }

  @Test
  void matchesTheReferenceTablesOfPowerplaysModels() throws IOException {
    Path folder = Folders.outside("powerplay");
    int rows = 0;
    try (CsvSheet index = CsvSheet.open(folder.resolve("reference/index.csv"), List.of("kind"))) {
      while (index.next()) {
        if (index.text(index.column("kind")).equals("single")) {
          rows +=
              assertMatches(
                  folder.resolve("reference").resolve(index.text(index.column("table"))),
                  Models.read(folder.resolve(index.text(index.column("model"))).toString()),
                  Rewards.parse(index.text(index.column("reward"))));
        }
      }
    }
    assertTrue(rows > 500, rows + " rows");
  }

  private static int assertMatches(Path reference, Model model, Rewards rewards)
      throws IOException {
    var byGamma = new HashMap<Double, Table>();
    int rows = 0;
    try (CsvSheet sheet = CsvSheet.open(reference, List.of("state", "power"))) {
      for (; sheet.next(); rows++) {
        double gamma = sheet.number(sheet.column("gamma"));
        if (!byGamma.containsKey(gamma)) {
          byGamma.put(
              gamma,
              estimate(
                  model,
                  Settings.DEFAULT.withRewards(rewards).withGamma(gamma).withSamples(30_000)));
        }
        Table table = byGamma.get(gamma);
        int state = model.mdp().state(sheet.text(sheet.column("state")));
        double error =
            Math.hypot(sheet.number(sheet.column("power_se")), table.number(state, "power_se"));
        assertEquals(
            sheet.number(sheet.column("power")),
            table.number(state, "power"),
            5 * error,
            reference + ":" + sheet.line());
      }
    }
    return rows;
  }

  private static Table estimate(Model model, Settings settings) throws IOException {
    return Power.of(model).withThreads(1).run(Recipe.of(settings));
  }
}
