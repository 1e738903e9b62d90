package org.potentia.internal.format.world;

import java.util.List;
import org.potentia.internal.model.WorldDrawing.Drawn;

/** Blocks. One in the legend, unlike {@code #}, can be removed by a button. */
record Wall() implements Thing {
  static void add(World world, List<Drawn> walls) {
    walls.forEach(wall -> world.board.fix(wall, new Wall()));
  }

  @Override
  public boolean blocks(Step step, int cell) {
    return true;
  }

  @Override
  public boolean isBarrier() {
    return true;
  }
}
