package org.potentia.internal.solver.policy;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.potentia.internal.generate.RandomMdps;
import org.potentia.model.Grid;
import org.potentia.model.GridOptions;
import org.potentia.model.Mdp;
import org.potentia.model.Model;
import org.potentia.solver.AwkwardModels;
import org.potentia.solver.SampleSolver;

/** The Bellman equation has one solution, so a residual at the level of rounding settles it. */
class PolicyIterationTest {
  private static final double RESIDUAL = 2e-15;

  private final SplittableRandom random = new SplittableRandom(1);

  @ParameterizedTest
  @ValueSource(doubles = {0, 0.5, 0.9999, 1 - 1e-9})
  void solvesAwkwardModels(double gamma) {
    for (int i = 0; i < 300; i++) {
      Mdp mdp = AwkwardModels.draw(random, i % 10 == 0 ? 80 : 8);
      check(new PolicyIteration(), mdp, gamma);
      check(new ModifiedPolicyIteration(), mdp, gamma);
    }
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.9, 1 - 1e-9})
  void solvesGridsAndWellConnectedModels(double gamma) {
    GridOptions restless = GridOptions.DEFAULT.withStay(false).withWrap(true);
    for (GridOptions options : new GridOptions[] {restless, GridOptions.DEFAULT.withSlip(0.2)}) {
      check(new PolicyIteration(), Model.of(Grid.open(24, 30, options)).mdp(), gamma);
    }
    check(new PolicyIteration(), RandomMdps.garnet(800, 3, 4, 1), gamma);
  }

  @Test
  void iteratesOnlyWhereEliminationWouldFillIn() {
    assertTrue(factored(RandomMdps.garnet(800, 3, 4, 1)).iterates());
    Mdp grid = Model.of(Grid.open(64, 64, GridOptions.DEFAULT.withSlip(0.2))).mdp();
    assertTrue(factored(grid).work() < 5_000_000);
  }

  private static Chain factored(Mdp mdp) {
    var chain = new Chain(mdp, 0.99);
    chain.follow(IntStream.range(0, mdp.stateCount()).map(mdp::firstChoice).toArray());
    chain.factor();
    return chain;
  }

  private void check(SampleSolver solver, Mdp mdp, double gamma) {
    int states = mdp.stateCount();
    SampleSolver.Worker worker = solver.newWorker(mdp, gamma);
    double[] values = new double[states];
    double[] rewards = values;
    for (int sample = 0; sample < 3; sample++) {
      rewards = AwkwardModels.rewards(random, states);
      worker.solve(rewards, RESIDUAL, values);
      for (int state = 0; state < states; state++) {
        double best = Double.NEGATIVE_INFINITY;
        for (int choice = mdp.firstChoice(state); choice < mdp.endChoice(state); choice++) {
          best = Math.max(best, mdp.expectation(choice, values));
        }
        double residual = (1 - gamma) * rewards[state] + gamma * best - values[state];
        assertTrue(Math.abs(residual) <= RESIDUAL, solver.name() + " left " + residual);
      }
    }
    double[] afresh = new double[states];
    solver.newWorker(mdp, gamma).solve(rewards, RESIDUAL, afresh);
    assertArrayEquals(afresh, values, "an answer depends on earlier ones");
  }
}
