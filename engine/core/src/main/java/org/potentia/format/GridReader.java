package org.potentia.format;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.potentia.model.BadInputException;
import org.potentia.model.Grid;
import org.potentia.model.Model;

/** Reads drawn grids and {@code grid:HxW}. */
final class GridReader {
  static final String PREFIX = "grid:";

  private static final Pattern SIZE = Pattern.compile(" *(\\d{1,9}) *[xX\u00d7] *(\\d{1,9}) *");

  private GridReader() {}

  static Model open(String source, ReadOptions options) {
    Matcher size = SIZE.matcher(source.substring(PREFIX.length()));
    if (!size.matches()) {
      throw new BadInputException(source + ": give a height and a width, as in grid:64x64");
    }
    int height = Integer.parseInt(size.group(1));
    int width = Integer.parseInt(size.group(2));
    return model(source, () -> Grid.open(height, width, options.grid()));
  }

  static Model drawn(Path file, ReadOptions options) throws IOException {
    List<String> lines;
    try (BufferedReader text = TextFiles.open(file)) {
      lines = new ArrayList<>(text.lines().dropWhile(String::isEmpty).toList());
    }
    while (!lines.isEmpty() && lines.getLast().isEmpty()) {
      lines.removeLast();
    }
    return model(file.toString(), () -> Grid.drawn(lines, options.grid()));
  }

  private static Model model(String source, Supplier<Grid> grid) {
    try {
      return Model.of(grid.get());
    } catch (BadInputException e) {
      throw e.at(source);
    }
  }
}
