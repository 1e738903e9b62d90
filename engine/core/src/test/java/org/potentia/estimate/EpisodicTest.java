package org.potentia.estimate;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.potentia.Power;
import org.potentia.model.BadInputException;
import org.potentia.model.Mdp;
import org.potentia.table.Table;

class EpisodicTest {
  private static final Power WALK =
      Power.of(Mdp.builder().add("a", "on", "b", 1).add("b", "on", "end", 1).build());

  private static final Power CHOICE =
      Power.of(Mdp.builder().add("a", "wait", "a", 1).add("a", "quit", "end", 1).build());

  /** From a, the rewards of b and of the end are paid once each. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '/',
      value = {
        "0.9/uniform/0.5",
        "0/uniform/0.5",
        "1/uniform/0.5",
        "0.9/uniform(2,4)/3",
        "0.9/uniform(-4,-2)/-3",
        "0.5/uniform(-1,3)/1",
        "0.9/uniform(1000,1001)/1000.5",
        "0.9/constant(2)/2",
        "0.9/constant(0)/0"
      })
  void anAbsorbingStatePaysOnce(double gamma, String rewards, double mean) {
    Table table = WALK.estimate(Map.of("gamma", gamma, "rewards", rewards, "episodic", true));
    assertEquals(List.of("a", "b", "end"), table.texts("state"));
    double[] exact = {(1 - gamma) * (1 + gamma) * mean, (1 - gamma) * mean, 0};
    assertArrayEquals(exact, table.numbers("power"), 2e-3);
    for (int row = 0; row < exact.length; row++) {
      assertTrue(table.number(row, "power_high") - table.number(row, "power_low") < 0.01);
    }
    assertEquals(0, table.number(2, "power_high"));
  }

  /** Quitting is best if r(end) > r(a) / (1-γ). Under bernoulli, two rewards of 0 tie. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '/',
      value = {
        "0.5/uniform/0.25",
        "1/uniform/0",
        "1/uniform(-1,0)/1",
        "0.5/bernoulli(0.5)/0.5",
        "1/bernoulli(0.5)/0.5",
        "0.5/constant(1);end=constant(2)/1",
        "0.5/constant(-0.1);end=constant(-0.2)/1"
      })
  void quittingForgoesLaterRewards(double gamma, String rewards, double quits) {
    Table table =
        CHOICE.estimate(
            Map.of("gamma", gamma, "rewards", rewards, "episodic", true, "table", "actions"));
    assertEquals(List.of("wait", "quit", "stay"), table.texts("action"));
    assertEquals(quits, table.number(1, "optimality_probability"), 0.005);
    assertEquals(0, table.number(1, "undecided"));
    if (rewards.startsWith("constant")) {
      assertEquals(1, table.number(0, "optimality_probability"));
    }
  }

  @Test
  void savedSamplesHaveOnlyTheModelsStates(@TempDir Path out) throws IOException {
    WALK.estimate(Map.of("episodic", true, "samples", 10, "out", out, "save-samples", true));
    assertEquals(128 + 10 * 3 * Double.BYTES, Files.size(out.resolve("power.npy")));
    Table again = WALK.estimate(Map.of("episodic", true, "rewards", out.resolve("rewards.npy")));
    Table first = WALK.estimate(Map.of("episodic", true, "samples", 10));
    assertArrayEquals(first.numbers("power"), again.numbers("power"), 1e-4);
  }

  @Test
  void twoAgentsRefuseIt() {
    assertThrows(
        BadInputException.class, () -> Power.of("grid:2x2").pair(Map.of("episodic", true)));
  }
}
