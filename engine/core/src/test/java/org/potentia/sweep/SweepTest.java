package org.potentia.sweep;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.potentia.estimate.Monitor;
import org.potentia.estimate.Recipe;
import org.potentia.estimate.Subject;
import org.potentia.format.Models;
import org.potentia.model.BadInputException;
import org.potentia.model.Model;
import org.potentia.pair.PairRecipe;
import org.potentia.testing.Folders;

class SweepTest {
  /** Each file has the model on line 1, then these lines. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          precision: 0.1/samples: 5                | samples
          seed: 1/solver: best                     | solver
          slip: 0.1/solver: propagation            | solver
          seed: 1/rewards: uniform;X=uniform       | rewards
          seed: 1/rewards: absent.csv              | rewards
          gamma: 0.5/tolerance: 1e-300             | tolerance
          seed: 1/wrap: perhaps                    | wrap
          slip: 0.1/bias: sideways=0.1             | bias
          bias: left=0.2/slip: 0.1                 | slip
          terminal: x/walls: x                     | walls
          seed: 1/axes: sas                        | axes
          seed: 1/max-beliefs: 3                   | max-beliefs
          sees: walls/belief: nowhere              | belief
          sees: walls/only: belief                 | only
          correlation: 0/gamma: 1                  | gamma
          correlation: 0/tolerance: 1e-15          | tolerance
          gamma: 0.5/gamma-a: 1                    | gamma-a
          rewards: beta(2,5)/correlation: -1       | correlation
          rounds: 2/fixed: yes                     | fixed
          fixed: yes/policy: absent.gv             | policy
          """)
  void aFaultCarriesItsKeyAndIsPlacedAtItsLine(String lines, String key, @TempDir Path folder)
      throws IOException {
    Path file = folder.resolve("s.yaml");
    Files.writeString(file, "model: grid:2x2\n" + lines.replace('/', '\n'));
    var fault =
        assertThrows(
            BadInputException.class,
            () -> Sweep.read(file).run(Map.of("out", folder.resolve("out")), Monitor.NONE));
    assertEquals(key, fault.keys().getFirst(), fault.getMessage());
    assertTrue(fault.getMessage().startsWith(file + ":3: "), fault.getMessage());
  }

  @Test
  void everyConfigThatPowerplayShipsGivesJobs() throws IOException {
    List<Path> configs;
    try (Stream<Path> files = Files.walk(Folders.outside("powerplay/configs"))) {
      configs = files.filter(Files::isRegularFile).toList();
    }
    assertFalse(configs.isEmpty());
    for (Path config : configs) {
      SweepFile file = SweepFile.read(config);
      var last = new HashMap<String, String>();
      file.axes().forEach(axis -> last.put(axis.key(), axis.values().getLast().text()));
      last.values().remove(null);
      var options = new SweepOptions(file);
      SweepOptions.Parsed parsed = options.parse(last);
      Model model = Models.read(parsed.source());
      Recipe recipe = options.recipe(parsed, model);
      assertEquals(Files.readString(config).contains("joint_mdp"), recipe instanceof PairRecipe);
      assertTrue(recipe.prepare(new Subject(model)).quantities() > 0);
    }
  }
}
