package org.potentia.internal.solver.limit.gain;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.potentia.internal.lanes.LaneArray;
import org.potentia.internal.lanes.LaneType;
import org.potentia.internal.solver.Batch;
import org.potentia.internal.solver.Problem;
import org.potentia.internal.solver.Structure;
import org.potentia.internal.solver.limit.EndComponents;
import org.potentia.internal.solver.limit.LimitOracle;
import org.potentia.model.Mdp;
import org.potentia.model.MdpBuilder;
import org.potentia.solver.AwkwardModels;
import org.potentia.solver.catalogue.Solvers;

/** The way to the end components, against exact gains. */
class QuotientSolverTest {
  private final SplittableRandom random = new SplittableRandom(11);

  /** Any values may be checked, so these are off by up to twice the tolerance, or by far more. */
  @Test
  void aProvenGapHoldsWhateverTheValues() {
    int proven = 0;
    int refused = 0;
    for (int trial = 0; trial < 150; trial++) {
      Mdp mdp = trial % 2 == 0 ? AwkwardModels.draw(random, 6) : leaky(9, 2, 0.05);
      var structure = new Structure(mdp);
      if (!EndComponents.of(structure).haveExits()) {
        continue;
      }
      var quotient = Quotient.of(structure, trial % 3 == 0 ? LaneType.SCALAR : LaneType.precise(8));
      double[] exact = LimitOracle.gains(mdp, random.doubles(mdp.stateCount()).toArray());
      int rows = quotient.rows;
      var values = new LaneArray(quotient.type, rows, quotient.operator.width);
      double[] optimal = new double[rows];
      for (int state = 0; state < exact.length; state++) {
        optimal[quotient.nodeOfRow[structure.row(state)]] = exact[state] - 1;
      }
      for (int end = 0; end < quotient.ends.length; end++) {
        optimal[quotient.ends[end]] = optimal[quotient.nodeOfRow[quotient.origins[end]]];
        values.set(quotient.ends[end], 0, optimal[quotient.ends[end]]);
      }
      double spread = trial % 5 == 0 ? 0.1 : random.nextDouble(2e-4);
      double shortfall = 0;
      for (int row : quotient.order(0)) {
        values.set(row, 0, optimal[row] - random.nextDouble(spread));
        shortfall = Math.max(shortfall, optimal[row] - values.get(row, 0));
      }
      var bounds = new QuotientBounds(quotient, values);
      bounds.reset(1);
      bounds.check(1e-4, random.nextBoolean(), 64);
      assertTrue(bounds.gaps[0] >= shortfall - 1e-15, "trial " + trial);
      proven += bounds.gaps[0] <= 1e-4 ? 1 : 0;
      refused += bounds.gaps[0] > 1e-4 ? 1 : 0;
    }
    assertTrue(proven > 15 && refused > 15, proven + " proven, " + refused + " refused");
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
