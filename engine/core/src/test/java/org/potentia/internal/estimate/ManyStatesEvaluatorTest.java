package org.potentia.internal.estimate;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;
import org.potentia.estimate.Settings;
import org.potentia.internal.solver.Plan;
import org.potentia.internal.solver.Problem;
import org.potentia.internal.solver.Structure;
import org.potentia.model.Grid;
import org.potentia.model.GridOptions;
import org.potentia.model.Model;
import org.potentia.solver.catalogue.Solvers;

class ManyStatesEvaluatorTest {
  @Test
  void aBatchOfBlocksIsTalliedAsItsBlocksAreOneByOne() {
    Model model = Model.of(Grid.open(6, 5, GridOptions.DEFAULT.withSlip(0.1)));
    Plan plan = Solvers.AUTO.plan(new Problem(new Structure(model.mdp()), 0.9, 1e-4));
    var evaluator = new ManyStatesEvaluator(Planning.source(Settings.DEFAULT, model), plan);
    double[] sums = new double[2 * model.mdp().stateCount()];
    var together = new Tally(sums.length);
    var oneByOne = new Tally(sums.length);
    for (int size = 1; size < plan.width(); size *= 2) {
      evaluator.measure((long) size * plan.width(), plan.width());
      assertTrue(evaluator.tallyBlocks(size, together));
      for (int lane = 0; lane < plan.width(); lane += size) {
        evaluator.add(lane, lane + size);
        evaluator.drainTo(sums);
        oneByOne.addBlock(sums, size, false);
      }
    }
    assertEquals(oneByOne.samples(), together.samples());
    for (int quantity = 0; quantity < sums.length; quantity++) {
      assertEquals(oneByOne.mean(quantity), together.mean(quantity), 1e-14);
      assertEquals(oneByOne.standardError(quantity), together.standardError(quantity), 1e-12);
    }
  }
}
