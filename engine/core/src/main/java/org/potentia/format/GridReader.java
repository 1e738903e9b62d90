package org.potentia.format;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.potentia.model.BadInputException;
import org.potentia.model.Grid;
import org.potentia.model.GridOptions;
import org.potentia.model.GridSize;
import org.potentia.model.Model;

/** Reads drawn grids, MovingAI maps and {@code grid:HxW}. */
final class GridReader {
  static final String PREFIX = "grid:";

  private static final Pattern TABLE_HEADER = Pattern.compile("(?i)next.?state");

  private GridReader() {}

  static Model open(String source, ReadOptions options) {
    return model(
        source,
        () -> {
          GridSize size = GridSize.parse(source.substring(PREFIX.length()));
          return Grid.open(size.height(), size.width(), options.grid());
        });
  }

  static Model drawn(Path file, ReadOptions options) throws IOException {
    List<String> lines = lines(file, options.grid());
    int start = 0;
    int end = lines.size();
    while (start < end && lines.get(start).isEmpty()) {
      start++;
    }
    while (start < end && lines.get(end - 1).isEmpty()) {
      end--;
    }
    for (int i = start; i < end; i++) {
      checkDrawn(lines.get(i), file + ":" + (i + 1));
    }
    List<String> drawing = lines.subList(start, end);
    Model model = model(file.toString(), () -> Grid.drawn(drawing, options.grid()));
    if (Grid.isFrozenLake(drawing) && options.grid().terminal() == null) {
      return model.withNote("this is a FrozenLake map, so H and G are absorbing");
    }
    return endsInSpaceCells(drawing, options.grid())
        ? model.withNote("spaces at the ends of lines are cells; remove any that are not meant")
        : model;
  }

  /** Any text would pass for a drawing, so refuse what is surely something else. */
  private static void checkDrawn(String line, String place) {
    if (TABLE_HEADER.matcher(line).find()) {
      throw new BadInputException(
          place + ": this is a table, but .txt means a drawn grid; rename the file to end in .csv");
    }
    for (int i = 0; i < line.length(); i++) {
      if (Character.isISOControl(line.charAt(i))) {
        throw new BadInputException(
            place
                + ": column "
                + (i + 1)
                + " holds a tab or another control character; draw each cell as one character");
      }
    }
  }

  private static boolean endsInSpaceCells(List<String> drawing, GridOptions options) {
    return !Objects.requireNonNullElse(options.walls(), "").contains(" ")
        && drawing.stream().anyMatch(line -> line.endsWith(" "));
  }

  static Model movingAi(Path file, ReadOptions options) throws IOException {
    List<String> rows = MovingAiMap.rows(file, lines(file, options.grid()), options.grid());
    return model(file.toString(), () -> Grid.terrain(rows, options.grid()));
  }

  private static List<String> lines(Path file, GridOptions options) throws IOException {
    try (BufferedReader text = TextFiles.open(file)) {
      Grid.checkDrawingSize(Files.size(file), options);
      return text.lines().toList();
    } catch (BadInputException e) {
      throw e.at(file.toString());
    }
  }

  private static Model model(String source, Supplier<Grid> geometry) {
    try {
      Grid grid = geometry.get();
      return noteUndrawn(Model.of(grid), grid);
    } catch (BadInputException e) {
      throw e.at(source);
    }
  }

  /** A character that an option names and the grid lacks is likely a slip, such as g for G. */
  private static Model noteUndrawn(Model model, Grid grid) {
    String named = grid.options().namedCharacters();
    if (named.isEmpty()) {
      return model;
    }
    List<String> drawn = grid.legend().stream().map(Grid.Symbol::character).toList();
    List<String> undrawn =
        named.codePoints().mapToObj(Character::toString).filter(c -> !drawn.contains(c)).toList();
    return undrawn.isEmpty() ? model : model.withNote("the grid has no " + Notes.some(undrawn));
  }
}
