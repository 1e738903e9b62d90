package org.potentia.internal.format.world;

import java.util.List;
import org.potentia.internal.model.WorldDrawing.Drawn;

/** Wanders at random, and ends play by sharing the agent's cell or swapping with it. */
record Ghost(World world, int place, int ending) implements Thing {
  static void add(World world, List<Drawn> ghosts) {
    for (Drawn ghost : ghosts) {
      world.addLoose(new Ghost(world, world.addPlace(ghost, ""), world.ending(World.CAUGHT)));
    }
  }

  @Override
  public void move(Step step) {
    int[] open = new int[Direction.ALL.size()];
    int count = 0;
    for (int d = 0; d < open.length; d++) {
      int next = world.board.next(step.now[place], Direction.ALL.get(d));
      if (!world.board.isBarrier(step, next)) {
        open[count++] = next;
      }
    }
    if (count > 0) {
      step.now[place] = open[step.pick(count)];
    }
  }

  @Override
  public boolean occupies(Step step, int cell) {
    return step.now[place] == cell;
  }

  @Override
  public void meet(Step step, int cell) {
    boolean swapped = step.before[place] == cell && occupies(step, step.before[World.AGENT]);
    if (swapped || occupies(step, cell)) {
      world.end(step, ending);
    }
  }
}
