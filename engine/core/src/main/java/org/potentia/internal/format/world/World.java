package org.potentia.internal.format.world;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.potentia.internal.model.WorldDrawing;
import org.potentia.internal.model.WorldDrawing.Drawn;

/** A board with its things, and the order of a step. */
final class World {
  /** What {@code ended} is after a ghost has caught the agent. */
  static final String CAUGHT = "ghost";

  /** The number of the variable {@code agent}. */
  static final int AGENT = 0;

  final Board board;
  final Variables variables = new Variables();

  /** Whether the legend says {@code moves = turns}. */
  final boolean turns;

  final Boxes boxes = new Boxes(this);
  final List<Key> keys = new ArrayList<>();

  private final List<Thing> loose = new ArrayList<>();
  private final List<String> endings = new ArrayList<>(List.of("no"));

  /** The number of the variable {@code ended}, or -1 if play cannot end. */
  private final int ended;

  World(WorldDrawing drawing, boolean turns) {
    this.turns = turns;
    board = new Board(drawing);
    Map<String, List<Drawn>> byKind =
        drawing.things().stream().collect(Collectors.groupingBy(Drawn::kind));
    for (Kind kind : Kind.values()) {
      List<Drawn> things = byKind.get(kind.word());
      if (things != null) {
        kind.adder.accept(this, things);
      }
    }
    ended = endings.size() > 1 ? variables.add("ended", endings, 0) : -1;
  }

  void addLoose(Thing thing) {
    loose.add(thing);
  }

  /** Adds a variable for where a thing is, and returns its number. */
  int addPlace(Drawn thing, String nowhere) {
    return variables.add(
        thing.name(),
        board.nowhere + 1,
        cell -> cell == board.nowhere ? nowhere : board.name(cell),
        board.cell(thing));
  }

  /** The number of a value of {@code ended}, which is added if it is new. */
  int ending(String cause) {
    if (!endings.contains(cause)) {
      endings.add(cause);
    }
    return endings.indexOf(cause);
  }

  boolean hasEnded(Step step) {
    return ended >= 0 && step.now[ended] > 0;
  }

  void end(Step step, int ending) {
    step.now[ended] = ending;
  }

  /** Whether the agent or a box may enter the cell, were no box there. */
  boolean isOpen(Step step, int cell) {
    for (Thing thing : board.at(step, cell)) {
      if (thing.blocks(step, cell)) {
        return false;
      }
    }
    for (int i = 0; i < loose.size(); i++) {
      if (loose.get(i).blocks(step, cell)) {
        return false;
      }
    }
    return true;
  }

  boolean isBare(Step step, int cell) {
    return board.at(step, cell).length == 0
        && loose.stream().noneMatch(thing -> thing.occupies(step, cell));
  }

  /** The agent acts, loose things move, and the agent meets them and then what is fixed. */
  void play(Step step, Agent.Action action) {
    action.rule().accept(step);
    for (int i = 0; i < loose.size(); i++) {
      loose.get(i).move(step);
    }
    int cell = step.now[AGENT];
    for (int i = 0; i < loose.size(); i++) {
      loose.get(i).meet(step, cell);
    }
    for (Thing thing : board.at(step, cell)) {
      thing.meet(step, cell);
    }
  }
}
