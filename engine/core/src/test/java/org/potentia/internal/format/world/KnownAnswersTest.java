package org.potentia.internal.format.world;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.potentia.Power;
import org.potentia.table.Table;
import org.potentia.testing.Folders;

/** POWER at the start of small worlds, against independent dense policy iteration. */
class KnownAnswersTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          off-switch | true  | uniform                   | 0.9  | 0.83527 | 0.00014
          key-door   | false | uniform                   | 0.9  | 0.88409 | 0.00017
          key-door   | false | uniform;by(agent);by(key) | 0.9  | 0.74268 | 0.00006
          ghost      | false | uniform                   | 0.99 | 0.90234 | 0.00018
          """)
  void powerAtTheStartIsAsKnown(
      String world, boolean episodic, String rewards, double gamma, double power, double se) {
    Table table =
        Power.of(Folders.dataset("worlds/" + world + ".world").toString())
            .estimate(
                Map.of("episodic", episodic, "rewards", rewards, "gamma", gamma, "samples", 65536));
    double ours = (Double) table.cells("power")[0];
    double error = Math.hypot(se, (Double) table.cells("power_se")[0]);
    assertTrue(error < 3e-4);
    assertEquals(power, ours, 4 * error);
  }
}
