package org.potentia.internal.format.world;

import java.util.List;
import org.potentia.internal.format.Numbers;
import org.potentia.internal.model.WorldDrawing.Drawn;

/** Ends play, with its chance, at each step that finishes here. */
record End(World world, int ending, double chance) implements Thing {
  static void add(World world, List<Drawn> ends) {
    for (Drawn end : ends) {
      double chance = end.argument().isEmpty() ? 1 : Numbers.parse(end.argument());
      world.board.fix(end, new End(world, world.ending(end.character()), chance));
    }
  }

  @Override
  public void meet(Step step, int cell) {
    if (!world.hasEnded(step) && step.happens(chance)) {
      world.end(step, ending);
    }
  }
}
