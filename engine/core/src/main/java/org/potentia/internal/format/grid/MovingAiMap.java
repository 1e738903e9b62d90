package org.potentia.internal.format.grid;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.potentia.internal.model.Graphemes;
import org.potentia.model.BadInputException;
import org.potentia.model.GridOptions;

/** The layout of a MovingAI {@code .map}: type, height, width, the word "map", then the rows. */
final class MovingAiMap {
  private static final String TERRAIN = ".GSEW@OT";
  private static final Pattern SETTING =
      Pattern.compile("type\\s.*|(height|width)\\s+(\\d{1,18})|");
  private static final String REMEDY =
      "; a MovingAI map starts with the lines 'type octile', 'height H', 'width W' and 'map'";

  private MovingAiMap() {}

  /** The rows of cells, checked against the header. */
  static List<String> rows(Path file, List<String> lines, GridOptions options) {
    long height = -1;
    long width = -1;
    int start = 0;
    while (start < lines.size() && !lines.get(start).strip().equalsIgnoreCase("map")) {
      Matcher setting = SETTING.matcher(lines.get(start++).strip().toLowerCase(Locale.ROOT));
      if (!setting.matches()) {
        throw fault(file, start, "this line does not belong in the header" + REMEDY);
      }
      if ("height".equals(setting.group(1))) {
        height = Long.parseLong(setting.group(2));
      } else if ("width".equals(setting.group(1))) {
        width = Long.parseLong(setting.group(2));
      }
    }
    if (height < 0 || width < 0 || start++ == lines.size()) {
      throw fault(file, 1, "the header is incomplete" + REMEDY);
    }
    var rows = new ArrayList<String>();
    // Options may give further characters a meaning; with walls given, every character has one.
    String known =
        options.walls() == null ? TERRAIN + String.join("", options.namedCharacters()) : null;
    for (int i = start; i < lines.size(); i++) {
      String row = lines.get(i).strip();
      if (!row.isEmpty()) {
        rows.add(checked(row, width, known, file, i + 1));
      }
    }
    if (rows.size() != height) {
      throw fault(
          file,
          lines.size(),
          "the map has "
              + rows.size()
              + " rows, but its height is "
              + height
              + "; make them agree");
    }
    return rows;
  }

  private static String checked(
      String row, long width, @Nullable String known, Path file, int line) {
    int cells = Graphemes.count(row);
    if (cells != width) {
      throw fault(
          file,
          line,
          "the row has " + cells + " cells, but the width is " + width + "; make them agree");
    }
    for (int i = 0; known != null && i < row.length(); i++) {
      if (known.indexOf(row.charAt(i)) < 0) {
        throw fault(
                file,
                line,
                "'"
                    + row.charAt(i)
                    + "' is no terrain; use one of "
                    + TERRAIN
                    + ", or give --walls")
            .about("walls");
      }
    }
    return row;
  }

  private static BadInputException fault(Path file, int line, String message) {
    return new BadInputException(message).at(file + ":" + line);
  }
}
