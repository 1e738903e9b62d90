package org.potentia.internal.format.grid;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.potentia.internal.format.TextFiles;
import org.potentia.internal.model.Graphemes;
import org.potentia.model.BadInputException;
import org.potentia.model.Grid;
import org.potentia.model.GridOptions;

/**
 * The evidence on which the layout of a drawing is judged: its lines' shape, walls and floor.
 *
 * @param walls the characters that are walls
 */
public record DrawnLines(List<String> lines, List<String> walls) {
  /** A title's underline, or Markdown's fence round a drawing. */
  public static final Pattern RULE = Pattern.compile("={3,}|-{3,}|```\\w*");

  /** The lines of a file that holds a drawing, unless that is too large for the heap. */
  public static List<String> read(Path file, GridOptions options) throws IOException {
    try (BufferedReader text = TextFiles.open(file)) {
      Grid.checkDrawingSize(Files.size(file), options);
      return text.lines().toList();
    } catch (BadInputException e) {
      throw e.at(file.toString());
    }
  }

  /** The line's cells if this separator stands between every two, or else null. */
  public static @Nullable String cellsBetween(String separator, String line) {
    List<String> characters = Graphemes.of(line);
    int stride = separator.length() + 1;
    var cells = new StringBuilder();
    for (int i = 0; i < characters.size(); i++) {
      if (i % stride == 0) {
        cells.append(characters.get(i));
      } else if (characters.get(i).charAt(0) != separator.charAt(i % stride - 1)) {
        return null;
      }
    }
    return cells.toString();
  }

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
  public static int indent(List<String> lines) {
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
    int indent = indent(lines);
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
