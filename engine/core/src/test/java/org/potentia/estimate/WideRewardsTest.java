package org.potentia.estimate;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.potentia.Power;
import org.potentia.internal.estimate.Planning;
import org.potentia.model.Grid;
import org.potentia.model.GridOptions;
import org.potentia.model.Model;
import org.potentia.pair.PairRecipe;
import org.potentia.reward.Rewards;
import org.potentia.table.Table;
import org.potentia.testing.ExactSolution;
import org.potentia.testing.Faults;
import org.potentia.testing.TinyModels;
import org.potentia.theory.Comparison;
import org.potentia.theory.Environment;
import org.potentia.theory.sample.Sampling;

/** Default accuracy follows the rewards that vary, however far away others lie. */
class WideRewardsTest {
  private static final Power TWO = Power.of(TinyModels.two());
  private static final List<String> PITS = List.of("....", ".P..", "...P");

  private static Settings under(String rewards) {
    return Settings.DEFAULT.withRewards(Rewards.parse(rewards)).withSamples(20_000);
  }

  /** The interval holds the truth, and reaches no further from it than the slack. */
  private static void assertNear(double truth, double slack, Table table, int row, String column) {
    double low = table.number(row, column + "_low");
    double high = table.number(row, column + "_high");
    assertTrue(
        truth - slack <= low && low <= truth && truth <= high && high <= truth + slack,
        truth + " in " + table.rows().get(row));
  }

  /** Since s is never entered again, its reward cannot matter. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "constant(-1e6)",
        "constant(-1e9)",
        "constant(1e9)",
        "uniform(-2e6,-1e6)",
        "normal(-1e6,1e5)"
      })
  void aRewardThatIsNeverPaidChangesNothing(String far) {
    for (double gamma : new double[] {0, 0.5, 0.9, 0.9999, 1}) {
      Table plain = TWO.estimate(under("uniform").withGamma(gamma));
      Table wide = TWO.estimate(under("uniform;s=" + far).withGamma(gamma));
      assertNear(2.0 / 3, 0.006, wide, 0, "power");
      assertEquals(1, wide.number(0, "power_se") / plain.number(0, "power_se"), 1e-3);
    }
  }

  @Test
  void aVaryingPartFarFromTheRestKeepsItsDigits() {
    Table table = TWO.estimate(under("uniform(1e7,10000001);s=constant(0)"));
    assertNear(1e7 + 2.0 / 3, 0.004, table, 0, "power");
    assertNear(9 * (1e7 + 2.0 / 3), 0.04, table, 0, "value");
  }

  /** The better of two standard normal draws averages 1/√π. */
  @Test
  void aFarTruncationIsNoVariation() {
    Table table = TWO.estimate(under("truncated_normal(0,1,-1e6,1e6)"));
    assertNear(1 / Math.sqrt(Math.PI), 0.03, table, 0, "power");
  }

  /** With slip, the pits cannot be shunned. A file of the same rows must give their exact mean. */
  @ParameterizedTest
  @CsvSource({
    "0,   0.5,    -1e6, 1.1e-4",
    "0.2, 0.5,    -1e6, 1.1e-4",
    "0.2, 0.99,   -1e6, 1.1e-4",
    "0.2, 0.9999, -1e6, 1.1e-4",
    "0,   0.99,   -1e9, 1e-3",
    "0.2, 0.99,   -1e9, 2e-3",
    "0.2, 0.9999, -1e9, 0.05"
  })
  void pitsAgreeWithExactPolicyIteration(
      double slip, double gamma, double penalty, double most, @TempDir Path folder)
      throws IOException {
    Model model = Model.of(Grid.drawn(PITS, GridOptions.DEFAULT.withSlip(slip)));
    var random = new SplittableRandom(3);
    var text = new StringBuilder();
    int count = 12;
    double sum = 0;
    double[] powers = new double[count];
    for (int row = 0; row < count; row++) {
      double[] rewards = random.doubles(model.mdp().stateCount()).toArray();
      rewards[5] = penalty;
      rewards[11] = penalty * (1 + row % 2);
      text.append(Arrays.toString(rewards).replaceAll("[\\[\\] ]", "")).append('\n');
      powers[row] = new ExactSolution(model.mdp(), gamma, rewards).power(0);
      sum += powers[row];
    }
    Rewards file = Rewards.file(Files.writeString(folder.resolve("r.csv"), text));
    Table table = Power.of(model).estimate(Settings.DEFAULT.withRewards(file).withGamma(gamma));
    double mean = sum / count;
    double squares = Arrays.stream(powers).map(x -> (x - mean) * (x - mean)).sum();
    double bound = table.number(0, "error_bound");
    assertTrue(bound <= 2 * most, "" + bound);
    assertEquals(mean, table.number(0, "power"), bound);
    assertEquals(Math.sqrt(squares / count / (count - 1)), table.number(0, "power_se"), bound);
  }

  @Test
  void aFilesHugeColumnWidensNoOtherInterval(@TempDir Path folder) throws IOException {
    var random = new SplittableRandom(5);
    var text = new StringBuilder("s,a,b\n");
    for (int row = 0; row < 4000; row++) {
      text.append(
          -1e6 * random.nextDouble(1, 2)
              + ","
              + random.nextDouble()
              + ","
              + random.nextDouble()
              + "\n");
    }
    Rewards file = Rewards.file(Files.writeString(folder.resolve("r.csv"), text));
    assertNear(2.0 / 3, 0.02, TWO.estimate(Settings.DEFAULT.withRewards(file)), 0, "power");
  }

  @Test
  void aPitThatIsShunnedLeavesTheBestOtherCellAtGammaOne() {
    Power grid = Power.of(Model.of(Grid.drawn(PITS, GridOptions.DEFAULT)));
    assertNear(
        10.0 / 11,
        0.003,
        grid.estimate(under("uniform;P=constant(-1e6)").withGamma(1)),
        0,
        "power");
  }

  @ParameterizedTest
  @CsvSource({"-1e6, 0.9999", "-1e9, 0.9"})
  void throughBeliefsPairsAndComparisons(String penalty, double gamma) {
    Settings settings = under("uniform;s=constant(" + penalty + ")").withGamma(gamma);
    assertNear(2.0 / 3, 0.006, Power.of(TinyModels.blindTwo()).estimate(settings), 0, "power");

    Interval lead = lead(settings);
    assertTrue(
        lead.low() <= 1.0 / 6 && 1.0 / 6 <= lead.high() && lead.halfWidth() < 0.005, "" + lead);

    // In the last joint state both agents have stopped.
    String both =
        new PairRecipe(Settings.DEFAULT, 1)
            .prepare(new Subject(TinyModels.two()))
            .joint()
            .model()
            .mdp()
            .stateName(0);
    Settings joint =
        settings.withRewards(
            Rewards.uniform(0, 1).with(both, Rewards.constant(Double.parseDouble(penalty))));
    assertNear(0.5, 0.006, TWO.run(new PairRecipe(joint, 1)), 8, "power_h");
  }

  @Test
  void aPenaltyThatVariesWidensNoComparison() {
    Interval lead = lead(under("uniform;s=normal(-1e6,1e5)"));
    assertEquals(1.0 / 6, lead.mean(), lead.halfWidth());
    assertTrue(lead.halfWidth() < 0.005, "" + lead);
  }

  private static Interval lead(Settings settings) {
    return Comparison.ofStates(Environment.of(TinyModels.two()), "s", "a")
        .measures()
        .getFirst()
        .difference(new Sampling(settings))
        .difference();
  }

  @Test
  void onlyAToleranceThatWasGivenIsRefused() {
    Settings near = under("uniform").withGamma(1 - 1e-13);
    assertNear(2.0 / 3, 0.02, TWO.estimate(near), 0, "power");
    Faults.assertRefused(() -> TWO.estimate(near.withTolerance(1e-4)), "at least");

    Settings far = under("uniform;s=constant(-1e15)");
    assertNear(2.0 / 3, 1e3, TWO.estimate(far), 0, "power");
    assertTrue(
        Recipe.of(far).prepare(new Subject(TinyModels.two())).notes().getFirst().contains("span"));
    Faults.assertRefused(() -> TWO.estimate(far.withTolerance(1e-4)), "--tolerance");
  }

  /** Stored runs of these continue only as long as their tolerance stays. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "uniform | 1",
        "one_state | 1",
        "beta(0.01,5) | 1",
        "normal(0,2) | 6.92820323",
        "uniform;s=constant(-1) | 2",
        "constant(0);a=uniform | 1"
      })
  void ordinaryRewardsKeepTheirTolerance(String rewards, double spread) {
    var source = Planning.source(under(rewards), TinyModels.two());
    assertFalse(source.sampler().isWide());
    assertEquals(1e-4 * spread, Planning.tolerance(under(rewards), source), 1e-12);
  }

  @Test
  void dirichletSharesAreSolvedAsFinelyAsTheyAreSmall() {
    Power grid = Power.of("grid:30x30", Map.of("slip", 0.2));
    Settings settings = under("dirichlet").withSamples(16);
    double exact = grid.estimate(settings.withTolerance(1e-11)).number(0, "power");
    Table table = grid.estimate(settings);
    assertEquals(exact, table.number(0, "power"), 1e-3 * exact);
    assertTrue(table.number(0, "error_bound") < 1e-3 * exact);
  }

  @Test
  void aConstantRewardIsSolvedOnce() {
    Settings settings = under("constant(0);a=constant(1);s=constant(-1e6)");
    for (Settings each : List.of(settings, settings.withPrecision(1e-3))) {
      Table table = TWO.estimate(each);
      assertEquals(1, table.number(0, "samples"));
      assertEquals(0, table.number(0, "power_se"));
      assertNear(1, 2e-4, table, 0, "power");
      assertNear(9 - 1e6, 2e-3, table, 0, "value");
    }
    Table actions = TWO.estimate(settings.withTable(Settings.Rows.ACTIONS));
    assertEquals(1, actions.number(0, "low"));
    assertEquals(0, actions.number(1, "high"));
  }
}
