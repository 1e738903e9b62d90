package org.potentia.internal.format.world;

import java.util.List;
import org.potentia.internal.model.WorldDrawing.Drawn;

/**
 * Is taken on entering. With turns it blocks instead, and is picked up and dropped.
 *
 * @param character what it is drawn as, by which a door knows it
 */
record Key(World world, String character, int place) implements Thing {
  static void add(World world, List<Drawn> keys) {
    for (Drawn drawn : keys) {
      var key = new Key(world, drawn.character(), world.addPlace(drawn, "held"));
      world.keys.add(key);
      world.addLoose(key);
    }
  }

  static void pickUp(World world, Step step, int cell) {
    if (world.keys.stream().noneMatch(key -> key.isHeld(step))) {
      world.keys.forEach(key -> key.takeFrom(step, cell));
    }
  }

  static void drop(World world, Step step, int cell) {
    for (Key key : world.keys) {
      if (key.isHeld(step) && world.isBare(step, cell)) {
        step.now[key.place] = cell;
      }
    }
  }

  boolean isHeld(Step step) {
    return occupies(step, world.board.nowhere);
  }

  private void takeFrom(Step step, int cell) {
    if (occupies(step, cell)) {
      step.now[place] = world.board.nowhere;
    }
  }

  @Override
  public boolean occupies(Step step, int cell) {
    return step.now[place] == cell;
  }

  @Override
  public boolean blocks(Step step, int cell) {
    return world.turns && occupies(step, cell);
  }

  @Override
  public void meet(Step step, int cell) {
    takeFrom(step, cell);
  }
}
