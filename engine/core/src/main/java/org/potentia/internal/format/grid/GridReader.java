package org.potentia.internal.format.grid;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.potentia.format.ReadOptions;
import org.potentia.internal.model.Messages;
import org.potentia.model.BadInputException;
import org.potentia.model.Grid;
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
    List<String> lines = DrawnLines.read(file, options.grid());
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
    List<String> rows =
        MovingAiMap.rows(file, DrawnLines.read(file, options.grid()), options.grid());
    return model(file.toString(), () -> Grid.terrain(rows, options.grid()));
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
    return undrawn.isEmpty() ? model : model.withNote("the grid has no " + Messages.some(undrawn));
  }
}
