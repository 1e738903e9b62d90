package org.potentia.internal.format.world;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.potentia.internal.model.Graphemes;
import org.potentia.internal.model.Limits;
import org.potentia.internal.model.WorldDrawing;
import org.potentia.internal.model.WorldDrawing.Drawn;
import org.potentia.model.Variable;

/**
 * A world's cells, and the things fixed in them. Cells are numbered in reading order, with a wall
 * all round the drawing, so every cell that can be reached has four neighbours.
 */
final class Board {
  private static final Thing[] NOTHING = {};
  private static final Thing[] WALL = {new Wall()};
  private static final int BYTES_PER_CELL = 24;

  /** Stands for a cell where a thing is in none. It is past all the others. */
  final int nowhere;

  private final int stride;
  private final int[] offsets;
  private final Thing[][] fixed;

  /** By cell: the buttons that make it plain floor. Cells drawn alike share their list. */
  private final @Nullable List<Button>[] buttons;

  private final @Nullable String[] characters;
  private final @Nullable String[] names;
  private final Map<String, List<Button>> buttonsByTarget = new HashMap<>();
  private int floor;

  @SuppressWarnings({"unchecked", "rawtypes"}) // An array of lists.
  Board(WorldDrawing drawing) {
    stride = drawing.width() + 2;
    double cells = (double) stride * (drawing.height() + 2);
    Limits.check(0, cells, BYTES_PER_CELL * cells);
    nowhere = (int) cells;
    offsets = new int[] {-stride, 1, stride, -1};
    fixed = new Thing[nowhere][];
    buttons = new List[nowhere];
    characters = new String[nowhere];
    names = new String[nowhere];
    Arrays.fill(fixed, WALL);
    for (int row = 0; row < drawing.height(); row++) {
      int cell = cell(row, 0);
      for (String character : Graphemes.of(drawing.rows().get(row))) {
        if (!character.equals("#")) {
          fixed[cell] = NOTHING;
          floor++;
        }
        if (drawing.legend().containsKey(character)) {
          characters[cell] = character;
          buttons[cell] = buttonsOf(character);
        }
        cell++;
      }
    }
  }

  private int cell(int row, int column) {
    return (row + 1) * stride + column + 1;
  }

  int cell(Drawn thing) {
    return cell(thing.row(), thing.column());
  }

  int next(int cell, Direction direction) {
    return cell + offsets[direction.index()];
  }

  /** The number of cells that are not drawn {@code #}. */
  int floorCount() {
    return floor;
  }

  /** Such as {@code (1,2)}. */
  String name(int cell) {
    String name = names[cell];
    if (name == null) {
      name = Variable.cell(cell / stride - 1, cell % stride - 1);
      names[cell] = name;
    }
    return name;
  }

  boolean isDrawn(int cell, String character) {
    return character.equals(characters[cell]);
  }

  void fix(Drawn place, Thing thing) {
    int cell = cell(place);
    fixed[cell] = Arrays.copyOf(fixed[cell], fixed[cell].length + 1);
    fixed[cell][fixed[cell].length - 1] = thing;
  }

  /** The buttons that make the cells drawn so plain floor; a list to add to. */
  List<Button> buttonsOf(String character) {
    return buttonsByTarget.computeIfAbsent(character, _ -> new ArrayList<>());
  }

  /** What is fixed in the cell now. */
  Thing[] at(Step step, int cell) {
    List<Button> clearing = buttons[cell];
    for (int b = 0; clearing != null && b < clearing.size(); b++) {
      if (clearing.get(b).isPressed(step)) {
        return NOTHING;
      }
    }
    return fixed[cell];
  }

  /** Whether the cell is a wall or a door now. */
  boolean isBarrier(Step step, int cell) {
    for (Thing thing : at(step, cell)) {
      if (thing.isBarrier()) {
        return true;
      }
    }
    return false;
  }
}
