package org.potentia.internal.solver.limit.gain;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.potentia.internal.lanes.LaneArray;
import org.potentia.internal.lanes.LaneType;
import org.potentia.internal.solver.Batch;
import org.potentia.internal.solver.Problem;
import org.potentia.internal.solver.Structure;
import org.potentia.internal.solver.limit.LimitOracle;
import org.potentia.model.Mdp;
import org.potentia.model.MdpBuilder;
import org.potentia.solver.AwkwardModels;
import org.potentia.solver.catalogue.Solvers;

/** Policy iteration in all lanes, against exact gains. */
class QuotientKernelTest {
  private final SplittableRandom random = new SplittableRandom(11);

  /** Stopping pays the exact gain, which leaves the transient states' gains to find. */
  @Test
  void risesToTheExactGainsAndNeverPastThem() {
    int raised = 0;
    for (int trial = 0; trial < 150; trial++) {
      Mdp mdp = trial % 2 == 0 ? AwkwardModels.draw(random, 5) : leaky(5, 2, 0.3);
      var structure = new Structure(mdp);
      LaneType type = trial % 3 == 0 ? LaneType.SCALAR : LaneType.precise(8);
      var tools = new QuotientSolver.Tools(structure, type);
      var pattern = EliminationPattern.of(structure, tools).orElseThrow();
      if (pattern.rowOfPosition.length == 0) {
        continue;
      }
      var values = new LaneArray(type, mdp.stateCount(), 2 * type.lanes());
      double[][] exact = new double[2][];
      for (int part = 0; part < exact.length; part++) {
        exact[part] = LimitOracle.gains(mdp, random.doubles(mdp.stateCount()).toArray());
        for (int state = 0; state < mdp.stateCount(); state++) {
          double pay = tools.components.isTransient(state) ? 0 : exact[part][state];
          values.set(structure.row(state), part * type.lanes(), pay);
        }
      }
      LaneArray guess = values.blank();
      guess.copyFrom(values);
      QuotientKernel kernel = QuotientKernel.of(pattern, values);
      for (int round = 0; round < 10; round++) {
        kernel.iterate(values, guess);
      }
      for (int part = 0; part < exact.length; part++) {
        for (int state = 0; state < mdp.stateCount(); state++) {
          double value = values.get(structure.row(state), part * type.lanes());
          assertTrue(value <= exact[part][state], "above the gain in trial " + trial);
          assertEquals(exact[part][state], value, 1e-11, "trial " + trial);
          raised += tools.components.isTransient(state) ? 1 : 0;
        }
      }
    }
    assertTrue(raised > 100, "too few transient states: " + raised);
  }

  /** Sweeps alone would take tens of thousands to leave these models. */
  @Test
  void slowModelsKeepTheirBoundsInFewSweepsWhateverCameBefore() {
    for (int trial = 0; trial < 12; trial++) {
      Mdp mdp = leaky(20, 3, trial % 2 == 0 ? 1e-3 : 1e-6);
      var problem = new Problem(new Structure(mdp), 1, 1e-4, trial % 3 > 0, false, false);
      Batch batch = Solvers.AUTO.plan(problem).newBatch();
      double[][] rewards = new double[Math.min(3, batch.plan().width())][];
      for (int round = 0; round < 2; round++) {
        Arrays.setAll(rewards, _ -> random.doubles(mdp.stateCount()).toArray());
        assertTrue(AwkwardModels.solve(batch, rewards) <= 1e-4);
      }
      Batch fresh = batch.plan().newBatch();
      double bound = AwkwardModels.solve(fresh, rewards);
      assertTrue(fresh.sweeps() < 256, "sweeps: " + fresh.sweeps());
      for (int lane = 0; lane < rewards.length; lane++) {
        double[] gains = problem.structure().byState(fresh.values(), lane);
        assertArrayEquals(LimitOracle.gains(mdp, rewards[lane]), gains, bound);
        assertArrayEquals(gains, problem.structure().byState(batch.values(), lane));
      }
    }
  }

  /** Every move may fall into one of the absorbing states, which come first. One state can wait. */
  private Mdp leaky(int states, int ends, double leak) {
    MdpBuilder builder = Mdp.builder().numberedStates(states);
    builder.add(builder.choice(ends, "wait"), ends, 1);
    for (int state = ends; state < states; state++) {
      for (String action : new String[] {"a", "b"}) {
        int choice = builder.choice(state, action);
        builder.add(choice, random.nextInt(ends), leak);
        builder.add(choice, random.nextInt(ends, states), (1 - leak) / 4);
        builder.add(choice, random.nextInt(ends, states), (1 - leak) * 3 / 4);
      }
    }
    return builder.build();
  }
}
