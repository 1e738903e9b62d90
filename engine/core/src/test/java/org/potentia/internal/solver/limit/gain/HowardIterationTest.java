package org.potentia.internal.solver.limit.gain;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.potentia.internal.lanes.LaneArray;
import org.potentia.internal.solver.Batch;
import org.potentia.internal.solver.Problem;
import org.potentia.internal.solver.Structure;
import org.potentia.internal.solver.limit.EndComponents;
import org.potentia.internal.solver.limit.LimitOracle;
import org.potentia.model.Mdp;
import org.potentia.solver.AwkwardModels;

/** Policy iteration within end components, against exact gains. */
class HowardIterationTest {
  private final SplittableRandom random = new SplittableRandom(5);

  @Test
  void boundsTheExactGainOfEveryComponentFromAnyGuess() {
    int components = 0;
    for (int trial = 0; trial < 80; trial++) {
      Mdp mdp = AwkwardModels.draw(random, 7);
      var structure = new Structure(mdp);
      double tolerance = trial % 2 == 0 ? 1e-4 : 1e-9;
      var problem = new Problem(structure, 1, tolerance, trial % 3 > 0, false, false);
      Batch batch = new LongRun().plan(problem).newBatch();
      int lane = random.nextInt(batch.plan().width());
      LaneArray guess = batch.values().blank();
      double[] rewards = AwkwardModels.rewards(random, mdp.stateCount());
      for (int state = 0; state < rewards.length; state++) {
        batch.rewards().set(structure.row(state), lane, rewards[state]);
        guess.set(structure.row(state), lane, random.nextDouble());
      }
      int[][] rows = EndComponentGain.Tools.of(structure, batch.plan().type()).rows();
      var bounds = new GainBounds[rows.length];
      for (int i = 0; i < rows.length; i++) {
        bounds[i] = new GainBounds(batch.plan().width());
        bounds[i].reset(lane + 1);
      }
      HowardIteration.of(structure, problem.preciseType(), rows)
          .orElseThrow()
          .narrow(batch, 1L << lane, guess, bounds, tolerance);

      double[] exact = LimitOracle.gains(EndComponents.inner(structure).mdp(), rewards);
      for (int i = 0; i < rows.length; i++, components++) {
        double gain = exact[structure.stateOfRow()[rows[i][0]]];
        assertTrue(bounds[i].width(lane) <= tolerance, "open in trial " + trial);
        assertEquals(gain, bounds[i].estimate(lane), bounds[i].error(lane), "trial " + trial);
      }
    }
    assertTrue(components > 30, "too few components: " + components);
  }
}
