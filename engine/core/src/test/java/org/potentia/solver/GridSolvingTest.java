package org.potentia.solver;

import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.SplittableRandom;
import java.util.function.DoubleFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.potentia.internal.solver.Batch;
import org.potentia.internal.solver.Problem;
import org.potentia.internal.solver.Structure;
import org.potentia.model.Grid;
import org.potentia.model.GridOptions;
import org.potentia.model.Mdp;
import org.potentia.model.Model;
import org.potentia.solver.catalogue.Solvers;

/** Grids large enough for strips and tiles, against plain value iteration in doubles. */
@Tag("kernel")
class GridSolvingTest {
  private static final int SAMPLES = 2;

  @ParameterizedTest
  @CsvSource({
    // height, width, share of walls, wraps, slip, gamma, tolerance
    "40, 30, 0, false, 0, 0.95, 1e-4",
    "40, 50, 0.01, false, 0, 0.95, 1e-9",
    "31, 40, 0, true, 0, 0.9, 1e-4",
    "90, 110, 0.002, false, 0, 0.9, 1e-4",
    "20, 25, 0, false, 0.2, 0.99, 1e-4",
    "20, 25, 0.1, false, 0.9, 0.95, 1e-2",
    "20, 25, 0.3, false, 1, 0.9, 1e-3",
    "20, 20, 0, true, 0.3, 0.9, 1e-9",
    "21, 20, 0, true, 0.3, 0.9, 1e-4",
    "1, 700, 0, false, 0.1, 0.995, 1e-4",
    "90, 110, 0.02, false, 0.2, 0.9, 1e-4",
    "100, 100, 0.4, false, 0.2, 0.5, 1e-6"
  })
  void everySampleIsWithinTheBound(
      int height,
      int width,
      double walls,
      boolean wraps,
      double slip,
      double gamma,
      double tolerance) {
    var random = new SplittableRandom((long) height * width);
    var options = GridOptions.DEFAULT.withWrap(wraps).withSlip(slip).withTerminal("x");
    var grid = Grid.drawn(drawing(random, height, width, walls), options);
    var structure = new Structure(Model.of(grid).mdp());
    Mdp mdp = structure.mdp();
    // One sample is even, and one has a few peaks, whose values travel far.
    double[][] rewards = {
      random.doubles(mdp.stateCount()).toArray(),
      random.doubles(mdp.stateCount()).map(x -> x < 0.003 ? 1 : 0).toArray()
    };
    double[][] exact = {iterate(mdp, gamma, rewards[0]), iterate(mdp, gamma, rewards[1])};
    for (boolean vectors : new boolean[] {true, false}) {
      var problem = new Problem(structure, gamma, tolerance, vectors, false, false);
      Batch batch = ErrorBoundTest.filled(Solvers.AUTO.plan(problem), rewards);
      int lanes = Math.min(SAMPLES, batch.rewards().width());
      double bound = batch.solve(lanes);
      assertTrue(bound <= tolerance);
      for (int lane = 0; lane < lanes; lane++) {
        for (int state = 0; state < mdp.stateCount(); state++) {
          double power = bestNext(mdp, state, exact[lane]);
          assertEquals(power, batch.power(structure.row(state), lane), bound + 1e-12);
        }
      }
    }
  }

  /** With a terminal cell for about ten walls. */
  private static List<String> drawing(
      SplittableRandom random, int height, int width, double walls) {
    DoubleFunction<String> cell = x -> x < walls / 10 ? "x" : x < walls ? "#" : ".";
    return Stream.generate(() -> random.doubles(width).mapToObj(cell).collect(joining()))
        .limit(height)
        .toList();
  }

  private static double[] iterate(Mdp mdp, double gamma, double[] rewards) {
    double[] values = new double[rewards.length];
    for (double error = 1; error > 1e-13; error *= gamma) {
      for (int state = 0; state < values.length; state++) {
        values[state] = (1 - gamma) * rewards[state] + gamma * bestNext(mdp, state, values);
      }
    }
    return values;
  }

  private static double bestNext(Mdp mdp, int state, double[] values) {
    double best = 0;
    for (int choice = mdp.firstChoice(state); choice < mdp.endChoice(state); choice++) {
      best = Math.max(best, mdp.expectation(choice, values));
    }
    return best;
  }
}
