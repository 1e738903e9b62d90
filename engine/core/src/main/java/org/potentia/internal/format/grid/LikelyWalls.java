package org.potentia.internal.format.grid;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.potentia.model.BadInputException;
import org.potentia.model.Grid;
import org.potentia.model.Grid.Role;
import org.potentia.model.Grid.Symbol;

/** Refuses a drawing whose walls may be in other characters, since it would pass for open floor. */
final class LikelyWalls {
  private static final String FLOOR = " ._-0oF·⬜□";

  /** Taken for a wall even where it is drawn once. Others are then an agent or a goal. */
  private static final Pattern SOLID = Pattern.compile("[XxW■⬛🧱＃\\u2500-\\u259F]");

  private static final Pattern PATTERNED = Pattern.compile("[-+|=*@%1O]|\\P{ASCII}.*");

  private LikelyWalls() {}

  static void refuse(Grid grid) {
    if (grid.options().walls() != null) {
      return;
    }
    List<Symbol> legend = grid.legend();
    List<Symbol> cells = legend.stream().filter(symbol -> symbol.role() == Role.CELL).toList();
    if (legend.size() < 2) {
      return;
    }
    boolean walled = legend.stream().anyMatch(symbol -> symbol.role() == Role.WALL);
    List<String> suspects =
        cells.stream().filter(LikelyWalls::isLikely).map(Symbol::character).toList();
    Set<String> border = border(grid);
    boolean framed =
        !border.isEmpty()
            && cells.stream().map(Symbol::character).toList().containsAll(border)
            && (border.size() == 1
                ? !FLOOR.contains(border.iterator().next())
                : border.stream().allMatch(c -> suspects.contains(c) || c.equals("-")));
    if (framed || (!walled && !suspects.isEmpty())) {
      String likely = String.join("", framed ? border : suspects);
      throw new BadInputException(
          ("only # and w are walls, but '%s' may be meant as one; name the walls, as in --walls"
                  + " '%s', or give --walls '%s' if it is not")
              .formatted(likely, likely, walled ? "#" : ""));
    }
  }

  private static boolean isLikely(Symbol symbol) {
    String character = symbol.character();
    return !FLOOR.contains(character)
        && (SOLID.matcher(character).matches()
            || (symbol.count() > 1 && PATTERNED.matcher(character).matches()));
  }

  /** The characters round the edge of a grid that has an inside. */
  private static Set<String> border(Grid grid) {
    var border = new LinkedHashSet<String>();
    if (grid.height() > 2 && grid.width() > 2) {
      for (int column = 0; column < grid.width(); column++) {
        border.add(grid.character(0, column));
        border.add(grid.character(grid.height() - 1, column));
      }
      for (int row = 0; row < grid.height(); row++) {
        border.add(grid.character(row, 0));
        border.add(grid.character(row, grid.width() - 1));
      }
    }
    return border;
  }
}
