package org.potentia.internal.format.grid;

import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.potentia.internal.model.Graphemes;
import org.potentia.model.Grid;
import org.potentia.model.GridOptions;

/**
 * The evidence on which the layout of a drawing is judged: its lines' shape, walls and floor.
 *
 * @param walls the characters that are walls
 */
record DrawnLines(List<String> lines, List<String> walls) {
  static DrawnLines of(List<String> lines, GridOptions options) {
    String walls = Objects.requireNonNullElse(options.walls(), Grid.usualWalls(lines));
    return new DrawnLines(lines, Graphemes.of(walls));
  }

  DrawnLines with(List<String> others) {
    return new DrawnLines(others, walls);
  }

  DrawnLines map(UnaryOperator<String> change) {
    return with(lines.stream().map(change).toList());
  }

  /** The width of the longest line. */
  int width() {
    return lines.stream().mapToInt(Graphemes::count).max().orElse(0);
  }

  boolean isRectangle() {
    return lines.stream().mapToInt(Graphemes::count).distinct().count() == 1;
  }

  boolean hasSpace() {
    return lines.stream().anyMatch(line -> line.contains(" "));
  }

  /** How many spaces start every line that is not blank. */
  int indent() {
    return lines.stream()
        .filter(line -> !line.isBlank())
        .mapToInt(line -> line.length() - line.stripLeading().length())
        .min()
        .orElse(0);
  }

  /** Without the blank lines above and below. */
  DrawnLines trimmed() {
    int start = 0;
    int end = lines.size();
    while (start < end && lines.get(start).isBlank()) {
      start++;
    }
    while (start < end && lines.get(end - 1).isBlank()) {
      end--;
    }
    return with(lines.subList(start, end));
  }

  DrawnLines unindented() {
    int indent = indent();
    return map(line -> line.substring(Math.min(indent, line.length())));
  }

  boolean isLake() {
    return Grid.isFrozenLake(map(line -> line.replace(" ", "")).lines);
  }

  /** Whether the floor has a character of its own. One that is drawn only once may be a goal. */
  boolean hasMarkedFloor() {
    var seen = new HashSet<String>();
    for (String line : lines) {
      for (String cell : Graphemes.of(line)) {
        if (!cell.isBlank() && !walls.contains(cell) && (cell.equals(".") || !seen.add(cell))) {
          return true;
        }
      }
    }
    return lines.size() > 1 && isLake();
  }

  /** Whether walls run round the drawing, but for a door or two. */
  boolean isEnclosed() {
    if (lines.size() < 3 || lines.stream().anyMatch(String::isBlank)) {
      return false;
    }
    long open = lines.stream().filter(line -> !startsWithWall(line) || !endsInWall(line)).count();
    return isWall(lines.getFirst()) && open <= (isWall(lines.getLast()) ? 2 : 0);
  }

  private boolean startsWithWall(String line) {
    return walls.stream().anyMatch(line.stripLeading()::startsWith);
  }

  boolean endsInWall(String line) {
    return walls.stream().anyMatch(line.stripTrailing()::endsWith);
  }

  private boolean isWall(String line) {
    List<String> cells = Graphemes.of(line.strip());
    long count = cells.stream().filter(walls::contains).count();
    return count > 2 && 2 * count > cells.size();
  }
}
