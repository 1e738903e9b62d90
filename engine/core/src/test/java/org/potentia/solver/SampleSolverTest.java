package org.potentia.solver;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.potentia.Power;
import org.potentia.estimate.Settings;
import org.potentia.model.Mdp;
import org.potentia.table.Table;

class SampleSolverTest {
  private static final Power GRID = Power.of("grid:3x3");
  private static final Settings SETTINGS = Settings.DEFAULT.withSamples(200);

  private record Plugged(String name, Worker worker) implements SampleSolver {
    @Override
    public Worker newWorker(Mdp mdp, double gamma) {
      return worker;
    }
  }

  @Test
  void aUsersSolverGivesTheSameAnswer() {
    Mdp mdp = GRID.model().mdp();
    SampleSolver.Worker plain =
        (rewards, _, values) -> {
          Arrays.fill(values, 0);
          for (int backup = 0; backup < 300 * values.length; backup++) {
            int state = backup % values.length;
            double best = 0;
            for (int choice = mdp.firstChoice(state); choice < mdp.endChoice(state); choice++) {
              best = Math.max(best, mdp.expectation(choice, values));
            }
            values[state] = 0.1 * rewards[state] + 0.9 * best;
          }
          return 300;
        };
    Table own = GRID.estimate(SETTINGS.withSolver(new Plugged("plain", plain)));
    assertEquals(GRID.estimate(SETTINGS).number(4, "power"), own.number(4, "power"), 1e-5);
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.5, Double.NaN, Double.POSITIVE_INFINITY})
  void aWrongAnswerIsNeverTrusted(double answer) {
    SampleSolver.Worker wrong =
        (_, _, values) -> {
          Arrays.fill(values, answer);
          return 1;
        };
    Settings settings = SETTINGS.withSolver(new Plugged("wrong", wrong));
    if (Double.isFinite(answer)) {
      Table table = GRID.estimate(settings);
      double error = table.number(4, "power") - GRID.estimate(SETTINGS).number(4, "power");
      assertTrue(Math.abs(error) > 0.1 && Math.abs(error) <= table.number(4, "error_bound"));
    } else {
      assertThrows(ArithmeticException.class, () -> GRID.estimate(settings));
    }
  }
}
