package org.potentia.internal.format.world;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.potentia.internal.model.WorldDrawing.Drawn;

/** All of a world's belts, which run at once and carry the boxes on them. */
final class Belts implements Thing {
  private record Belt(Direction direction) implements Thing {}

  private final World world;

  /** Where each box is going. */
  private final int[] carried;

  private Belts(World world) {
    this.world = world;
    carried = new int[world.boxes.end - world.boxes.first];
  }

  static void add(World world, List<Drawn> belts) {
    belts.forEach(belt -> world.board.fix(belt, new Belt(Direction.named(belt.argument()))));
    world.addLoose(new Belts(world));
  }

  @Override
  public void move(Step step) {
    Arrays.setAll(carried, box -> destination(step, step.now[world.boxes.first + box]));
    Arrays.sort(carried);
    for (int box = 0; box < carried.length; box++) {
      boolean second = box > 0 && carried[box] == carried[box - 1];
      step.now[world.boxes.first + box] = second ? world.board.nowhere : carried[box];
    }
    world.boxes.sort(step);
  }

  private int destination(Step step, int cell) {
    Belt belt = cell == world.board.nowhere ? null : beltAt(step, cell);
    if (belt == null) {
      return cell;
    }
    int next = world.board.next(cell, belt.direction);
    if (next == step.now[World.AGENT] || world.boxes.occupies(step, next)) {
      return cell;
    }
    return beltAt(step, next) == null ? world.board.nowhere : next;
  }

  private @Nullable Belt beltAt(Step step, int cell) {
    for (Thing thing : world.board.at(step, cell)) {
      if (thing instanceof Belt belt) {
        return belt;
      }
    }
    return null;
  }

  @Override
  public boolean occupies(Step step, int cell) {
    return false;
  }
}
