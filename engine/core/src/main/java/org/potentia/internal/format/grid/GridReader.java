package org.potentia.internal.format.grid;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.potentia.format.ReadOptions;
import org.potentia.internal.format.Notes;
import org.potentia.internal.format.TextFiles;
import org.potentia.model.BadInputException;
import org.potentia.model.Grid;
import org.potentia.model.GridOptions;
import org.potentia.model.GridSize;
import org.potentia.model.Model;

/** Reads drawn grids, MovingAI maps and {@code grid:HxW}. */
public final class GridReader {
  public static final String PREFIX = "grid:";

  private GridReader() {}

  public static Model open(String source, ReadOptions options) {
    return model(
        source,
        () -> {
          GridSize size = GridSize.parse(source.substring(PREFIX.length()));
          return Grid.open(size.height(), size.width(), options.grid());
        });
  }

  public static Model drawn(Path file, ReadOptions options) throws IOException {
    List<String> lines = lines(file, options.grid());
    var drawing = new Drawing(file, lines, options.grid());
    List<String> rows = drawing.rows();
    Model model =
        model(
            file.toString(),
            () -> {
              Grid grid = Grid.drawn(rows, options.grid());
              LikelyWalls.refuse(grid);
              return grid;
            });
    for (String note : drawing.notes()) {
      model = model.withNote(note);
    }
    String slippery =
        options.grid().sideways()
            ? ""
            : "; for Gymnasium's slippery lake, add --slip 2/3 --sideways --no-stay";
    return Grid.isFrozenLake(rows) && options.grid().terminal() == null
        ? model.withNote("this is a FrozenLake map, so H and G are absorbing" + slippery)
        : model;
  }

  public static Model movingAi(Path file, ReadOptions options) throws IOException {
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
    List<String> named = grid.options().namedCharacters();
    if (named.isEmpty()) {
      return model;
    }
    List<String> drawn = grid.legend().stream().map(Grid.Symbol::character).toList();
    List<String> undrawn = named.stream().filter(c -> !drawn.contains(c)).toList();
    return undrawn.isEmpty() ? model : model.withNote("the grid has no " + Notes.some(undrawn));
  }
}
