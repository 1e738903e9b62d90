package org.potentia.internal.report;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.potentia.internal.format.Numbers;
import org.potentia.internal.model.Graphemes;
import org.potentia.internal.model.WorldDrawing;
import org.potentia.internal.report.chart.Cells;
import org.potentia.internal.report.chart.Colors;
import org.potentia.internal.report.chart.Token;
import org.potentia.model.Grid;

/**
 * A grid's or a world's cells, and the things on them.
 *
 * @param open the cells that are no walls
 * @param fatal the cells in which every state absorbs
 * @param characters what is drawn in a cell
 * @param legend says what the things' characters stand for; empty for a grid
 */
record Drawing(
    Cells cells,
    BitSet open,
    BitSet fatal,
    IntFunction<String> characters,
    List<Token> tokens,
    String legend) {
  /** A grid's character is terrain, and no thing, if it is in more cells than this. */
  private static final int MOST_MARKED = 40;

  private static final Set<String> MOVERS = Set.of(Scene.AGENT, "box", "key", "patrol", "ghost");

  static Drawing of(Grid grid) {
    var cells = new Cells(grid.height(), grid.width(), false);
    int floor =
        grid.legend().stream()
            .filter(symbol -> symbol.role() != Grid.Role.WALL)
            .mapToInt(Grid.Symbol::count)
            .max()
            .orElse(0);
    Set<String> marked =
        grid.legend().stream()
            .filter(symbol -> symbol.count() < floor && symbol.count() <= MOST_MARKED)
            .map(Grid.Symbol::character)
            .filter(character -> !character.isBlank() && !character.equals("."))
            .collect(Collectors.toSet());
    var open = new BitSet();
    var fatal = new BitSet();
    List<Token> tokens = new ArrayList<>();
    for (int state = 0; state < grid.stateCount(); state++) {
      int row = grid.row(state);
      int column = grid.column(state);
      open.set(cells.index(row, column));
      fatal.set(cells.index(row, column), grid.isTerminal(state));
      if (!marked.isEmpty() && marked.contains(grid.character(row, column))) {
        tokens.add(
            new Token(
                Token.Shape.DISC,
                Colors.INK,
                grid.character(row, column),
                List.of(row, column),
                null,
                Map.of()));
      }
    }
    return new Drawing(
        cells,
        open,
        fatal,
        cell -> grid.character(cell / grid.width(), cell % grid.width()),
        tokens,
        "");
  }

  static Drawing of(WorldDrawing world) {
    var cells = new Cells(world.height(), world.width(), false);
    List<String> characters = new ArrayList<>();
    for (String row : world.rows()) {
      List<String> drawn = Graphemes.of(row);
      characters.addAll(drawn);
      characters.addAll(Collections.nCopies(cells.width() - drawn.size(), "#"));
    }
    var open = new BitSet();
    IntStream.range(0, cells.count())
        .filter(cell -> !characters.get(cell).equals("#"))
        .forEach(open::set);
    List<WorldDrawing.Drawn> things = world.things();
    List<WorldDrawing.Drawn> openers =
        things.stream().filter(thing -> Set.of("button", "key").contains(thing.kind())).toList();
    var fatal = new BitSet();
    List<Token> tokens = new ArrayList<>();
    for (WorldDrawing.Drawn thing : things) {
      Map<String, String> spentAt = spentAt(thing, openers);
      if (thing.kind().equals("end")
          && spentAt.isEmpty()
          && (thing.argument().isEmpty() || Numbers.parse(thing.argument()) == 1)) {
        fatal.set(cells.index(thing.row(), thing.column()));
      }
      if (!thing.kind().equals("floor")) {
        tokens.add(token(thing, spentAt));
      }
    }
    String legend =
        world.legendTexts().entrySet().stream()
            .filter(
                line -> tokens.stream().anyMatch(token -> token.character().equals(line.getKey())))
            .map(line -> line.getKey() + " = " + line.getValue())
            .collect(Collectors.joining(" · "));
    return new Drawing(cells, open, fatal, characters::get, tokens, legend);
  }

  /** The values at which a thing that stays in its cell is broken, pressed, open or gone. */
  private static Map<String, String> spentAt(
      WorldDrawing.Drawn thing, List<WorldDrawing.Drawn> openers) {
    var values = new LinkedHashMap<String, String>();
    switch (thing.kind()) {
      case "vase" -> values.put(thing.name(), "broken");
      case "button" -> values.put(thing.name(), "pressed");
      case "door" -> values.put(thing.name(), "open");
      default -> {}
    }
    for (WorldDrawing.Drawn opener : openers) {
      if (opener.kind().equals("button")
          && opener.argument().equals(thing.character())
          && !MOVERS.contains(thing.kind())) {
        values.put(opener.name(), "pressed");
      } else if (opener.kind().equals("key")
          && thing.kind().equals("door")
          && thing.argument().equals(opener.character())) {
        values.put(opener.name(), "held");
      }
    }
    return values;
  }

  private static Token token(WorldDrawing.Drawn thing, Map<String, String> spentAt) {
    Token.Shape shape =
        switch (thing.kind()) {
          case "box", "door", "wall" -> Token.Shape.SQUARE;
          case "key", "vase" -> Token.Shape.DIAMOND;
          case "end", "belt" -> Token.Shape.HEXAGON;
          default -> Token.Shape.DISC;
        };
    String color =
        switch (thing.kind()) {
          case Scene.AGENT -> Colors.RED;
          case "box" -> Colors.BROWN;
          case "key", "door", "button" -> Colors.VERMILION;
          case "ghost", "patrol", "vase" -> Colors.WINE;
          case "belt" -> Colors.GREY;
          default -> Colors.INK;
        };
    return new Token(
        shape,
        color,
        thing.character(),
        List.of(thing.row(), thing.column()),
        MOVERS.contains(thing.kind()) ? thing.name() : null,
        spentAt);
  }
}
