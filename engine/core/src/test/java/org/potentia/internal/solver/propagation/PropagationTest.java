package org.potentia.internal.solver.propagation;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.SplittableRandom;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.potentia.internal.lanes.LaneArray;
import org.potentia.internal.solver.Batch;
import org.potentia.internal.solver.Plan;
import org.potentia.internal.solver.Problem;
import org.potentia.internal.solver.Structure;
import org.potentia.model.Mdp;
import org.potentia.model.MdpBuilder;
import org.potentia.solver.HardModels;
import org.potentia.solver.ShapedModels;
import org.potentia.solver.catalogue.Solvers;

/** One-way models that are large enough for work lists and for several walks in a lane. */
@Tag("kernel")
class PropagationTest {
  @ParameterizedTest
  @CsvSource({"0.5, 1e-4", "0.99, 1e-4", "0.99, 1e-11", "0.9999, 1e-9", "0.99999999, 1e-4"})
  void agreesWithPolicyIterationWithoutNeedingIt(double gamma, double tolerance) {
    var random = new SplittableRandom(1);
    for (int round = 0; round < 12; round++) {
      var structure = new Structure(HardModels.oneWay(random, 600, round % 4 == 0));
      Batch batch = new Propagation().plan(new Problem(structure, gamma, tolerance)).newBatch();
      assertTrue(solve(batch, round) <= tolerance);
      assertTrue(batch.relativeBound() < Double.POSITIVE_INFINITY);
      assertAgreesWithPolicyIteration(batch);
    }
  }

  @Test
  void bytesDoNotDependOnEarlierBatches() {
    var random = new SplittableRandom(2);
    for (int round = 0; round < 8; round++) {
      var structure = new Structure(HardModels.oneWay(random, 600, round % 4 == 0));
      Plan plan = new Propagation().plan(new Problem(structure, 0.99, 1e-4));
      Batch used = plan.newBatch();
      for (int seed = 0; seed < 4; seed++) {
        Batch fresh = plan.newBatch();
        solve(used, seed);
        solve(fresh, seed);
        for (int lane = 0; lane < plan.width(); lane++) {
          assertArrayEquals(
              structure.byState(fresh.values(), lane), structure.byState(used.values(), lane));
        }
      }
    }
  }

  @Test
  void policyIterationEndsWhatSweepsDoNotAndClaimsNoRelativeBound() {
    var ring =
        new Structure(ShapedModels.moves(50, 2, (state, action) -> (state + action + 1) % 50));
    Batch batch = new Propagation(2).plan(new Problem(ring, 0.99, 1e-4)).newBatch();
    assertTrue(solve(batch, 3) <= 1e-4);
    assertEquals(Double.POSITIVE_INFINITY, batch.relativeBound());
    assertAgreesWithPolicyIteration(batch);
  }

  /** A sole reward d steps ahead on a ring of n states is worth (1-γ) γ^d / (1-γ^n). */
  @ParameterizedTest
  @ValueSource(doubles = {0.1, 0.99, 0.999999})
  void tinyValuesKeepTheirRelativeBound(double gamma) {
    int states = 200;
    Structure structure = ring(states);
    var problem = new Problem(structure, gamma, 1e-4, true, true, false);
    Batch batch = new Propagation().plan(problem).newBatch();
    batch.rewards().set(structure.row(states - 1), 0, 1);
    batch.solve(1);
    assertTrue(batch.relativeBound() < 1e-7);
    for (int state = 0; state < states; state++) {
      double exact =
          (1 - gamma) * Math.pow(gamma, states - 1 - state) / -Math.expm1(states * Math.log(gamma));
      assertEquals(
          exact, batch.values().get(structure.row(state), 0), exact * batch.relativeBound());
    }
  }

  private static Structure ring(int states) {
    MdpBuilder builder = Mdp.builder().numberedStates(states);
    for (int state = 0; state < states; state++) {
      builder.add(builder.choice(state, "on"), (state + 1) % states, 1);
    }
    return new Structure(builder.build());
  }

  /** Even lanes get continuous rewards, and odd ones sparse rewards that are full of ties. */
  private static double solve(Batch batch, long seed) {
    var random = new SplittableRandom(seed);
    LaneArray rewards = batch.rewards();
    for (int row = 0; row < rewards.rows(); row++) {
      for (int lane = 0; lane < rewards.width(); lane++) {
        double draw = random.nextDouble();
        rewards.set(row, lane, lane % 2 == 0 ? draw : Math.floor(draw + 0.1));
      }
    }
    return batch.solve(rewards.width());
  }

  private static void assertAgreesWithPolicyIteration(Batch batch) {
    Problem problem = batch.problem();
    Structure structure = problem.structure();
    Batch exact =
        Solvers.EXACT
            .plan(new Problem(structure, problem.gamma(), 1e-4, false, false, false))
            .newBatch();
    for (int lane = 0; lane < batch.plan().width(); lane++) {
      for (int row = 0; row < batch.rewards().rows(); row++) {
        exact.rewards().set(row, 0, batch.rewards().get(row, lane));
      }
      exact.solve(1);
      assertArrayEquals(
          structure.byState(exact.values(), 0),
          structure.byState(batch.values(), lane),
          exact.valueBound() + batch.valueBound());
    }
  }
}
