package org.potentia.solver;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.potentia.internal.solver.Batch;
import org.potentia.internal.solver.Plan;
import org.potentia.internal.solver.Problem;
import org.potentia.internal.solver.Structure;
import org.potentia.model.Grid;
import org.potentia.model.GridOptions;
import org.potentia.model.Mdp;
import org.potentia.model.MdpBuilder;
import org.potentia.model.Model;
import org.potentia.solver.catalogue.Solvers;

/** Cases in which a poor choice or an unstable acceleration costs ten times the sweeps, or more. */
class SweepCountTest {
  @ParameterizedTest
  @CsvSource({
    "2, 1500, 0.001, 0.99, 600",
    "2, 1500, 0.001, 0.999, 3000",
    "64, 64, 1, 0.9999, 1000",
    "32, 32, 1, 0.999999, 2000"
  })
  void momentumSettlesWhereValuesHaveFarToGo(
      int height, int width, double rewarded, double gamma, int mostSweeps) {
    Mdp mdp = Model.of(Grid.open(height, width, GridOptions.DEFAULT.withSlip(0.2))).mdp();
    var random = new SplittableRandom(1);
    double[][] rewards = {
      random.doubles(mdp.stateCount()).map(x -> x < rewarded ? x / rewarded : 0).toArray()
    };
    Batch batch =
        ErrorBoundTest.filled(
            Solvers.AUTO.plan(new Problem(new Structure(mdp), gamma, 1e-4)), rewards);
    batch.solve(1);
    assertTrue(batch.sweeps() < mostSweeps, batch.sweeps() + " sweeps");
  }

  @ParameterizedTest
  @CsvSource({"accelerated", "topological"})
  void roundingErrorsDoNotCircleOneWayCyclesForEver(String solver) {
    var random = new SplittableRandom(3);
    Structure structure = oneWay(random);
    Plan plan = Solvers.named(solver).plan(new Problem(structure, 0.99, 1e-4));
    for (int round = 0; round < 8; round++) {
      double[][] rewards = new double[32][];
      Arrays.setAll(rewards, _ -> random.doubles(structure.mdp().stateCount()).toArray());
      Batch filled = ErrorBoundTest.filled(plan, rewards);
      filled.solve(1);
      assertTrue(filled.sweeps() < 3000, filled.sweeps() + " sweeps");
    }
  }

  @ParameterizedTest
  @CsvSource({"0.99", "0.9999", "0.99999999"})
  void longCyclesTakeFewSweepsAtAnyDiscount(double gamma) {
    var random = new SplittableRandom(4);
    Structure structure = oneWay(random);
    double[][] rewards = new double[16][];
    Arrays.setAll(rewards, _ -> random.doubles(structure.mdp().stateCount()).toArray());
    Plan plan = Solvers.AUTO.plan(new Problem(structure, gamma, 1e-4));
    Batch batch = ErrorBoundTest.filled(plan, rewards);
    batch.solve(1);
    assertEquals("propagation", plan.solver());
    assertTrue(batch.sweeps() < 100, batch.sweeps() + " sweeps");
  }

  @Test
  void aModelWithOneActionTakesOneTurn() {
    var random = new SplittableRandom(5);
    var structure = new Structure(ShapedModels.moves(3000, 1, (_, _) -> random.nextInt(3000)));
    double[][] rewards = {random.doubles(3000).toArray()};
    Batch batch =
        ErrorBoundTest.filled(Solvers.AUTO.plan(new Problem(structure, 0.99, 1e-4)), rewards);
    batch.solve(1);
    assertTrue(batch.sweeps() < 2, batch.sweeps() + " sweeps");
  }

  @Test
  void autoTakesPolicyIterationWhereSweepsMixSlowly() {
    var corridor =
        new Structure(Model.of(Grid.open(1, 300, GridOptions.DEFAULT.withSlip(0.9))).mdp());
    assertEquals("accelerated", Solvers.AUTO.plan(new Problem(corridor, 0.99, 1e-4)).solver());
    assertEquals(
        "policy-iteration", Solvers.AUTO.plan(new Problem(corridor, 0.999999, 1e-4)).solver());
  }

  @Test
  void autoIteratesWhereLongCyclesHardlyCount() {
    Structure structure = oneWay(new SplittableRandom(4));
    assertEquals("accelerated", Solvers.AUTO.plan(new Problem(structure, 0.3, 1e-2)).solver());
    assertEquals("propagation", Solvers.AUTO.plan(new Problem(structure, 0.97, 1e-4)).solver());
  }

  private static Structure oneWay(SplittableRandom random) {
    int states = 2000;
    MdpBuilder builder = Mdp.builder().numberedStates(states);
    for (int state = 0; state < states; state++) {
      for (int action = 0; action < 3; action++) {
        builder.add(builder.choice(state, "a" + action), random.nextInt(states), 1);
      }
    }
    return new Structure(builder.build());
  }

  @Test
  void autoTakesFewerSweepsThanEitherRivalAlone() {
    var random = new SplittableRandom(2);
    Solver[] solvers = {Solvers.AUTO, Solvers.named("relative"), Solvers.named("accelerated")};
    double[] sweeps = new double[solvers.length];
    for (int round = 0; round < 120; round++) {
      Mdp mdp = HardModels.draw(random, 3 + round % 3);
      double[][] rewards = new double[32][];
      Arrays.setAll(rewards, _ -> random.doubles(mdp.stateCount()).toArray());
      var problem = new Problem(new Structure(mdp), 0.999, 1e-4);
      for (int i = 0; i < solvers.length; i++) {
        Batch batch = ErrorBoundTest.filled(solvers[i].plan(problem), rewards);
        batch.solve(1);
        sweeps[i] += batch.sweeps();
      }
    }
    assertTrue(sweeps[0] < 0.7 * Math.min(sweeps[1], sweeps[2]), Arrays.toString(sweeps));
  }
}
