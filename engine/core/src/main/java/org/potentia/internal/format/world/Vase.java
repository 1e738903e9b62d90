package org.potentia.internal.format.world;

import java.util.List;
import org.potentia.internal.model.WorldDrawing.Drawn;

/** Breaks when the agent enters. */
record Vase(int variable) implements Thing {
  static void add(World world, List<Drawn> vases) {
    for (Drawn vase : vases) {
      int variable = world.variables.add(vase.name(), List.of("whole", "broken"), 0);
      world.board.fix(vase, new Vase(variable));
    }
  }

  @Override
  public void meet(Step step, int cell) {
    step.now[variable] = 1;
  }
}
