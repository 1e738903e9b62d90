package org.potentia.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.potentia.internal.format.array.NpyReader;

final class PairCommandTest {
  @TempDir private Path folder;

  private static Run pair(String options, Object... more) {
    String fixed = "pair grid:1x2 --samples 300 --format csv ";
    return Run.of(
        Stream.concat(Stream.of((fixed + options).split(" ")), Stream.of(more)).toArray());
  }

  @Test
  void givesARowForEachStateDiscountAndCorrelation() {
    Run run = pair("--gamma 0.5,0.9 --correlation -1,0,1 --gamma-a 0.3 --rounds 4");
    assertTrue(
        run.out()
            .startsWith(
                "state_h,state_a,gamma,correlation,power_h,power_h_se,power_a,power_a_se,"));
    assertEquals(4 * 2 * 3, run.rows().size());
    assertEquals("0.3", run.rows().getLast().getField("gamma_a"));
    assertEquals(6, run.err().lines().filter(line -> line.contains(" of 300 samples")).count());
    assertEquals(2, pair("--no-overlap").rows().size());
  }

  @Test
  void aFixedAgentLeavesHItsBaseline() {
    for (var row : pair("--fixed").rows()) {
      assertEquals(row.getField("baseline_h"), row.getField("power_h"));
    }
  }

  @Test
  void aStoredRunIsNotReusedOnceThePolicyHasChanged() throws IOException {
    Path out = folder.resolve("out");
    Run staying = pair("--policy", policy(1), "--out", out);
    assertEquals(staying.out(), Files.readString(out.resolve("states.csv")));
    assertEquals(2, pair("--policy", policy(0.5), "--out", out).status());
    Run moving = pair("--overwrite --policy", policy(0.5), "--out", out);
    assertNotEquals(staying.out(), moving.out());
    assertEquals(pair("--policy uniform").out(), moving.out());
  }

  @Test
  void savesBothAgentsSamples() {
    var rows = pair("--correlation 0,-1 --save-samples --out", folder).rows();
    NpyReader rewardsH = NpyReader.open(folder.resolve("rewards.npy"));
    NpyReader rewardsA = NpyReader.openStack(folder.resolve("rewards_a.npy"));
    assertEquals(List.of(2L, 300L, 4L), rewardsA.shape());
    assertEquals(1 - column(rewardsH, 0, 3)[17], column(rewardsA, 300, 3)[17]);
    Map.of("power.npy", "power_h", "power_a.npy", "power_a")
        .forEach(
            (file, column) -> {
              NpyReader power = NpyReader.openStack(folder.resolve(file));
              double sum = Arrays.stream(column(power, 300, 1)).sum();
              assertEquals(Double.parseDouble(rows.get(4 + 1).getField(column)), sum / 300, 1e-12);
            });
  }

  private static double[] column(NpyReader array, int firstRow, int state) {
    double[] samples = new double[300];
    array.readColumn(firstRow, state, samples);
    return samples;
  }

  private Path policy(double stay) throws IOException {
    var graph = new StringBuilder("digraph {\n");
    for (int state = 0; state < 4; state++) {
      String name = "(0, %d)_H^(0, %d)_A".formatted(state / 2, state % 2);
      String edge = "\"[%s]\" -> \"[%s]__[%1$s]\" [weight=%s]\n";
      graph.append(edge.formatted(name, "stay", stay));
      graph.append(edge.formatted(name, state % 2 == 0 ? "right" : "left", 1 - stay));
    }
    return Files.writeString(folder.resolve("seed.gv"), graph + "}");
  }

  @ParameterizedTest
  @CsvSource({
    "--correlation 1.5, --correlation",
    "--gamma-a 1, --gamma-a",
    "--rounds 0, --rounds",
    "--fixed --rounds 2, --fixed",
    "--table actions, --table",
    "--solver jacobi, --solver",
    "--sees walls, POMDP",
    "--policy missing.gv, missing.gv"
  })
  void refusesBadInput(String options, String cause) {
    Run run = pair(options);
    assertEquals(2, run.status());
    assertTrue(run.err().contains(cause), run.err());
  }
}
