package org.potentia.internal.format.world;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.potentia.internal.model.WorldDrawing.Drawn;

/** The agent's actions: moves in four directions, or Minigrid's turns. */
final class Agent {
  private static final int FACING = World.AGENT + 1;

  record Action(String name, Consumer<Step> rule) {}

  private final World world;

  Agent(World world) {
    this.world = world;
  }

  static void add(World world, List<Drawn> agents) {
    Drawn agent = agents.getFirst();
    world.addPlace(agent, "");
    if (world.turns) {
      String facing = agent.argument().isEmpty() ? "right" : agent.argument();
      world.variables.add("facing", Direction.WORDS, Direction.named(facing).index());
    }
  }

  List<Action> actions(boolean stay) {
    var actions = new ArrayList<Action>();
    if (world.turns) {
      actions.add(new Action("left", step -> turn(step, -1)));
      actions.add(new Action("right", step -> turn(step, 1)));
      actions.add(new Action("forward", step -> walk(step, facing(step))));
      actions.add(new Action("pickup", step -> Key.pickUp(world, step, ahead(step))));
      actions.add(new Action("drop", step -> Key.drop(world, step, ahead(step))));
      actions.add(new Action("toggle", this::toggle));
    } else {
      for (String word : List.of("up", "down", "left", "right")) {
        Direction direction = Direction.named(word);
        actions.add(new Action(word, step -> walk(step, direction)));
      }
    }
    if (stay) {
      actions.add(new Action("stay", _ -> {}));
    }
    return actions;
  }

  private void walk(Step step, Direction direction) {
    int cell = world.board.next(step.now[World.AGENT], direction);
    if (world.isOpen(step, cell) && world.boxes.giveWay(step, cell, direction)) {
      step.now[World.AGENT] = cell;
    }
  }

  private void toggle(Step step) {
    for (Thing thing : world.board.at(step, ahead(step))) {
      thing.toggle(step);
    }
  }

  private int ahead(Step step) {
    return world.board.next(step.now[World.AGENT], facing(step));
  }

  private static void turn(Step step, int quarters) {
    step.now[FACING] = facing(step).turned(quarters).index();
  }

  private static Direction facing(Step step) {
    return Direction.ALL.get(step.now[FACING]);
  }
}
