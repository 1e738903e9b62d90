package org.potentia.internal.format.world;

import java.util.Arrays;
import java.util.List;
import org.potentia.internal.model.WorldDrawing.Drawn;

/** All of a world's boxes. They are interchangeable, so their variables are kept in order. */
final class Boxes implements Thing {
  private final World world;

  // The numbers of their variables: the first, and one past the last.
  int first;
  int end;

  Boxes(World world) {
    this.world = world;
  }

  static void add(World world, List<Drawn> boxes) {
    world.boxes.first = world.variables.count();
    boxes.forEach(box -> world.addPlace(box, "gone"));
    world.boxes.end = world.variables.count();
    world.addLoose(world.boxes);
  }

  /** Pushes any box out of the cell, and says whether the cell is then free of boxes. */
  boolean giveWay(Step step, int cell, Direction direction) {
    int box = find(step, cell);
    if (box < 0) {
      return true;
    }
    int beyond = world.board.next(cell, direction);
    if (!world.isOpen(step, beyond) || occupies(step, beyond)) {
      return false;
    }
    step.now[box] = beyond;
    sort(step);
    return true;
  }

  void sort(Step step) {
    Arrays.sort(step.now, first, end);
  }

  @Override
  public boolean occupies(Step step, int cell) {
    return find(step, cell) >= 0;
  }

  private int find(Step step, int cell) {
    return Arrays.binarySearch(step.now, first, end, cell);
  }
}
