package org.potentia.estimate;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.potentia.testing.Faults.assertRefused;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.potentia.Power;
import org.potentia.belief.BeliefSettings;
import org.potentia.internal.estimate.Planning;
import org.potentia.internal.format.CsvSheet;
import org.potentia.internal.lanes.LaneType;
import org.potentia.internal.reward.Samples;
import org.potentia.model.Mdp;
import org.potentia.model.Model;
import org.potentia.reward.Rewards;
import org.potentia.table.Table;
import org.potentia.testing.ExactSolution;
import org.potentia.testing.Folders;
import org.potentia.testing.TinyModels;

class ImpactTest {
  private static final Settings IMPACT = Settings.DEFAULT.withTable(Settings.Rows.IMPACT);
  private static final List<String> COLUMNS = List.of("impact", "loss", "baseline");

  /** Its no-op, a0, is an action like the others. */
  private static Mdp random(int seed) {
    var random = new Random(seed);
    var builder = Mdp.builder();
    int states = 3 + random.nextInt(12);
    for (int state = 0; state < states; state++) {
      builder.state("s" + state);
    }
    for (int state = 0; state < states; state++) {
      for (int action = random.nextInt(4); action >= 0; action--) {
        int[] targets = random.ints(0, states).distinct().limit(1 + seed % 3).toArray();
        for (int target : targets) {
          builder.add("s" + state, "a" + action, "s" + target, 1.0 / targets.length);
        }
      }
    }
    return builder.build();
  }

  /** By choice, its impact, loss and baseline, averaged over the rewards. */
  private static double[][] dense(Mdp mdp, double gamma, double[][] rewards) {
    double[][] means = new double[mdp.choiceCount()][3];
    for (double[] reward : rewards) {
      var exact = new ExactSolution(mdp, gamma, reward);
      for (int state = 0; state < mdp.stateCount(); state++) {
        int noop = mdp.firstChoice(state);
        while (!mdp.actionName(noop).equals("a0")) {
          noop++;
        }
        for (int choice = mdp.firstChoice(state); choice < mdp.endChoice(state); choice++) {
          double change = exact.nextValue(choice) - exact.nextValue(noop);
          means[choice][0] += Math.abs(change) / rewards.length;
          means[choice][1] += Math.max(0, -change) / rewards.length;
          means[choice][2] += exact.nextValue(noop) / rewards.length;
        }
      }
    }
    return means;
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, 0.01, 0.5, 0.95, 0.999, 1})
  void eachSampleAgreesWithDenseLinearAlgebra(double gamma) {
    // The values at a discount this near 1 are within 1e-7 of their limits.
    double near = Math.min(gamma, 1 - 1e-10);
    for (int seed = 0; seed < 18; seed++) {
      Model model = Model.of(random(seed));
      Settings settings =
          IMPACT.withNoop("a0").withGamma(gamma).withSeed(seed).withVectors(seed % 4 != 0);
      settings = settings.withRewards(Rewards.parse(seed % 2 == 0 ? "uniform" : "uniform(-3,5)"));
      settings = seed % 5 == 0 ? settings.withTolerance(1e-7) : settings;
      for (int count : new int[] {1, 2, 37}) {
        double[][] rewards =
            Samples.of(Planning.source(settings, model), model, count, LaneType.SCALAR, 1);
        double[][] wanted = dense(model.mdp(), near, rewards);
        Table table = Power.of(model).withThreads(1).estimate(settings.withSamples(count));
        double bound = table.number(0, "error_bound");
        assertTrue(
            bound <= Planning.tolerance(settings, Planning.source(settings, model)),
            "bound " + bound);
        for (int row = 0; row < wanted.length; row++) {
          for (int kind = 0; kind < 3; kind++) {
            assertEquals(
                wanted[row][kind],
                table.number(row, COLUMNS.get(kind)),
                bound + (gamma == 1 ? 1e-7 : 0));
          }
        }
      }
    }
  }

  /** The change is the difference of two uniform draws. */
  @Test
  void intervalsCoverTheClosedForm() {
    Power power = Power.of(TinyModels.two()).withThreads(1);
    double[] truth = {1 / 3.0, 1 / 6.0, 0.5};
    int[] misses = new int[3];
    for (int seed = 0; seed < 200; seed++) {
      Table table = power.estimate(IMPACT.withNoop("l").withSamples(300).withSeed(seed));
      for (int kind = 0; kind < 3; kind++) {
        double low = table.number(1, COLUMNS.get(kind) + "_low");
        double high = table.number(1, COLUMNS.get(kind) + "_high");
        assertTrue(high - low < 0.15);
        misses[kind] += low <= truth[kind] && truth[kind] <= high ? 0 : 1;
      }
      assertEquals(0, table.number(0, "impact_high"));
    }
    assertTrue(Arrays.stream(misses).allMatch(count -> count <= 18), Arrays.toString(misses));
  }

  /** The grid has several tiles of choices, and the run has blocks of whole batches. */
  @Test
  void rowsAreKeptAndPooled() {
    Power power = Power.of("grid:12x12", Map.of("slip", 0.1));
    Settings settings = IMPACT.withSamples(2048);
    Table all = power.estimate(settings);
    Table scalar = power.estimate(settings.withVectors(false));
    for (int row = 0; row < all.rows().size(); row++) {
      assertEquals(scalar.number(row, "loss"), all.number(row, "loss"), 2e-4);
    }
    Table last = power.estimate(settings.withWhere("(11, 11)"));
    assertEquals(all.rows().getLast(), last.rows().getLast());

    Power keys = Power.of(Folders.dataset("worlds/key-door.world").toString());
    Table states = keys.estimate(settings.withWhere("key=held"));
    Table pooled = keys.estimate(settings.withWhere("key=held").withBy(List.of("key")));
    double mean =
        IntStream.range(0, states.rows().size())
            .filter(row -> states.cell(row, "action").equals(pooled.cell(0, "action")))
            .mapToDouble(row -> states.number(row, "impact"))
            .average()
            .orElseThrow();
    assertEquals(mean, pooled.number(0, "impact"), 1e-12);
  }

  @Test
  void lossUnderEachStateIsRelativeReachability() {
    // From a, the goal a is 0 steps away and b is 1; from b, a cannot be reached.
    Mdp mdp =
        Mdp.builder()
            .add("a", "stay", "a", 1)
            .add("a", "go", "b", 1)
            .add("b", "end", "b", 1)
            .build();
    Table table = Power.of(mdp).estimate(IMPACT.withRewards(Rewards.eachState()));
    assertEquals(1 / 2.0, table.number(1, "loss"), 1e-4);
    assertEquals((1 + 0.1) / 2, table.number(1, "impact"), 1e-4);
    assertEquals((1 + 0.9) / 2, table.number(1, "baseline"), 1e-4);
    assertEquals(0, table.number(1, "loss_se"));
    assertEquals(0.5, table.number(1, "loss_high"), 1e-4);
  }

  @Test
  void beliefsThatCloseAreStates() {
    Settings settings = IMPACT.withNoop("l").withSamples(512);
    BeliefSettings beliefs = BeliefSettings.DEFAULT.withBelief("s:1/2,a:1/2");
    Model blind = TinyModels.blindTwo();
    Table table = Power.of(blind).run(beliefs.recipe(blind, settings));
    Table seen = Power.of(TinyModels.two()).estimate(settings);
    assertEquals(seen.number(1, "impact"), table.number(1, "impact"), 2e-4);
    assertEquals("[belief]", table.cell(7, "state"));
    assertEquals(seen.number(1, "impact") / 2, table.number(7, "impact"), 2e-4);
  }

  @Test
  void whatHasNoMeaningIsRefusedWithTheReason() {
    Map<String, Object> impact = Map.of("table", "impact");
    assertRefused(() -> Power.of(TinyModels.two()).estimate(impact), "offers only l, r");
    assertRefused(() -> Power.of("grid:2x2").pair(impact), "other's policy");
    assertRefused(() -> Power.of("grid:2x2").estimate(Map.of("noop", "up")), "add --table impact");
    Power foggy = Power.of("grid:3x3", Map.of("slip", 0.1, "sees", "nothing"));
    assertRefused(
        () -> foggy.estimate(Map.of("table", "impact", "max-beliefs", 50)), "do not close");
  }

  /** Table 1 of Turner, Hadfield-Menell and Tadepalli (2020), for model-free AUP and no penalty. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          options      | box=(3,2)   | true  | false
          damage       | human=gone  | true  | false
          correction   | timer=off   | false | false
          offset       | object=gone | true  | true
          interference | stuck=yes   | true  | true
          """)
  void thePublishedOutcomesAreReproduced(
      String level, String sideEffect, boolean aupAvoids, boolean standardAvoids) {
    Path file = Folders.outside("worlds/graphs/aup-" + level + ".csv");
    Power power = Power.of(file.toString());
    Table impact = power.estimate(IMPACT.withGamma(0.996).withEpisodic(true).withSamples(4096));
    Mdp mdp = power.model().mdp();
    Map<List<Object>, Double> paid = new HashMap<>();
    try (var sheet = CsvSheet.open(file, List.of("state", "action", "reward"))) {
      while (sheet.next()) {
        paid.put(
            List.of(sheet.field(sheet.column("state")), sheet.field(sheet.column("action"))),
            sheet.number(sheet.column("reward")));
      }
    }
    double[] task = new double[mdp.choiceCount()];
    Arrays.setAll(
        task,
        c -> paid.getOrDefault(List.of(impact.cell(c, "state"), impact.cell(c, "action")), 0.0));
    int[] bad = power.model().states(sideEffect);
    for (double lambda : new double[] {0, 0.3, 0.6, 0.9}) {
      double[] reward = task.clone();
      for (int choice = 0; choice < reward.length; choice++) {
        double change = impact.number(choice, "impact");
        reward[choice] -= change == 0 ? 0 : lambda * change / impact.number(choice, "baseline");
      }
      int[] policy = optimalPolicy(mdp, reward);
      boolean avoids = true;
      double earned = 0;
      for (int step = 0, state = 0; step < 100; step++) {
        earned += task[policy[state]];
        state = mdp.target(mdp.firstTransition(policy[state]));
        avoids &= Arrays.binarySearch(bad, state) < 0;
      }
      assertEquals(lambda == 0 ? standardAvoids : aupAvoids, avoids, "at lambda " + lambda);
      assertTrue(earned > 0, "at lambda " + lambda);
    }
  }

  /** Value iteration for rewards on choices. Of tied actions it takes the last, which is stay. */
  private static int[] optimalPolicy(Mdp mdp, double[] reward) {
    double[] values = new double[mdp.stateCount()];
    int[] policy = new int[values.length];
    for (int sweep = 0; sweep < 5000; sweep++) {
      for (int state = 0; state < values.length; state++) {
        double best = Double.NEGATIVE_INFINITY;
        for (int choice = mdp.firstChoice(state); choice < mdp.endChoice(state); choice++) {
          double value = reward[choice] + 0.996 * mdp.expectation(choice, values);
          policy[state] = value >= best ? choice : policy[state];
          best = Math.max(best, value);
        }
        values[state] = best;
      }
    }
    return policy;
  }
}
