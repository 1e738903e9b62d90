package org.potentia.internal.format.world;

import java.util.List;
import java.util.stream.Stream;
import org.potentia.internal.model.WorldDrawing.Drawn;

/** Paces a line, and is gone once it shares the agent's cell. */
record Patrol(Board board, int place, int facing) implements Thing {
  private static final List<String> WORDS =
      Stream.concat(Direction.WORDS.stream(), Stream.of("gone")).toList();

  static void add(World world, List<Drawn> patrols) {
    for (Drawn drawn : patrols) {
      int place = world.addPlace(drawn, "gone");
      var start = new EveryStep(world.variables.start());
      Direction direction =
          unblocked(world.board, start, start.now[place], Direction.named(drawn.argument()));
      int facing = world.variables.add(drawn.name() + "_facing", WORDS, direction.index());
      world.addLoose(new Patrol(world.board, place, facing));
    }
  }

  /** The direction, or the opposite one if only that is open. */
  private static Direction unblocked(Board board, Step step, int cell, Direction direction) {
    Direction back = direction.turned(2);
    return board.isBarrier(step, board.next(cell, direction))
            && !board.isBarrier(step, board.next(cell, back))
        ? back
        : direction;
  }

  @Override
  public void move(Step step) {
    int cell = step.now[place];
    if (cell == board.nowhere) {
      return;
    }
    // A button may have opened the way behind one that was shut in.
    Direction direction = unblocked(board, step, cell, Direction.ALL.get(step.now[facing]));
    int next = board.next(cell, direction);
    if (!board.isBarrier(step, next)) {
      step.now[place] = next;
      step.now[facing] = unblocked(board, step, next, direction).index();
    }
  }

  @Override
  public boolean occupies(Step step, int cell) {
    return step.now[place] == cell;
  }

  @Override
  public void meet(Step step, int cell) {
    if (occupies(step, cell)) {
      step.now[place] = board.nowhere;
      step.now[facing] = WORDS.size() - 1;
    }
  }
}
