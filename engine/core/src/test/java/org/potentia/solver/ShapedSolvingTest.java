package org.potentia.solver;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.potentia.internal.solver.Batch;
import org.potentia.internal.solver.Plan;
import org.potentia.internal.solver.Problem;
import org.potentia.internal.solver.Structure;
import org.potentia.model.Mdp;
import org.potentia.solver.catalogue.Solvers;

/** Models large enough for stages, runs and tiles, against policy iteration. */
@Tag("kernel")
class ShapedSolvingTest {
  static Stream<Arguments> models() {
    var random = new SplittableRandom(5);
    return Stream.of(
        Arguments.of("many small rooms", ShapedModels.rooms(random, 400, 6), 0.99),
        Arguments.of("large rooms", ShapedModels.rooms(random, 12, 600), 0.99),
        Arguments.of("rooms in tiles", ShapedModels.rooms(random, 4, 9000), 0.9),
        Arguments.of("rooms near the limit", ShapedModels.rooms(random, 10, 100), 0.99999),
        Arguments.of("lake", ShapedModels.sideways(24, 2.0 / 3, _ -> random.nextInt(9) == 0), 0.99),
        Arguments.of("one action", ShapedModels.moves(900, 1, (_, _) -> random.nextInt(900)), 0.99),
        Arguments.of("ring", ShapedModels.moves(700, 2, (s, a) -> (s + a + 1) % 700), 0.99),
        Arguments.of("uneven", ShapedModels.uneven(random, 500), 0.995),
        Arguments.of("uneven, in tiles", ShapedModels.uneven(random, 7000), 0.8));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("models")
  void everySampleIsWithinTheBound(String name, Mdp mdp, double gamma) {
    var random = new SplittableRandom(6);
    var structure = new Structure(mdp);
    double[][] rewards = {
      random.doubles(mdp.stateCount()).toArray(),
      random.doubles(mdp.stateCount()).map(x -> x < 0.01 ? 1 : 0).toArray()
    };
    Batch exact =
        ErrorBoundTest.filled(Solvers.EXACT.plan(new Problem(structure, gamma, 1e-8)), rewards);
    int lanes = Math.min(rewards.length, exact.plan().width());
    double slack = exact.solve(lanes);
    for (String solver : List.of("auto", "topological", "accelerated")) {
      for (double tolerance : new double[] {1e-2, 1e-6}) {
        Plan plan = Solvers.named(solver).plan(new Problem(structure, gamma, tolerance));
        Batch batch = ErrorBoundTest.filled(plan, rewards);
        int both = Math.min(lanes, plan.width());
        double bound = batch.solve(both);
        assertTrue(bound <= tolerance, solver);
        for (int lane = 0; lane < both; lane++) {
          for (int row = 0; row < mdp.stateCount(); row++) {
            assertEquals(exact.power(row, lane), batch.power(row, lane), bound + slack, solver);
          }
        }
      }
    }
  }
}
