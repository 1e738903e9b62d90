package org.potentia.internal.format.grid;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.potentia.internal.model.Graphemes;
import org.potentia.model.BadInputException;
import org.potentia.model.GridOptions;

/**
 * Finds the cells in a text file as people type it: under a title, indented, or spaced out. Any
 * character could be a cell, so text is passed over only on evidence, and refused where that is
 * lacking.
 */
final class Drawing {
  private static final Pattern TABLE_HEADER = Pattern.compile("(?i)next.?state");

  /** A row as a program lists it. */
  private static final Pattern LITERAL = Pattern.compile("[\\[(]*([\"']).+\\1[,\\])]*|\\[.+],?");

  private static final List<String> SEPARATORS = List.of(" ", "  ", ",", ", ", ";");

  private final Path file;
  private final GridOptions options;
  private final List<String> text;
  private final List<String> notes = new ArrayList<>();
  private final List<String> rows;

  /** The drawing's lines in {@link #text}, from the first to one past the last. */
  private int start;

  private int end;

  Drawing(Path file, List<String> lines, GridOptions options) {
    this.file = file;
    this.options = options;
    text = lines.stream().map(Graphemes::plain).toList();
    for (int i = 0; i < text.size(); i++) {
      if (TABLE_HEADER.matcher(text.get(i)).find()) {
        throw fault(
            i, "this is a table, but .txt means a drawn grid; rename the file to end in .csv");
      }
    }
    var titles = new DrawingTitles(file, text, options);
    start = titles.above + 1;
    end = titles.below;
    notes.addAll(titles.notes());
    refuseControls();
    DrawnLines drawn = withoutEmptyLines();
    refuseLiterals(drawn);
    // A character that an option names is part of the drawing.
    boolean spacesCount = options.namedCharacters().contains(" ");
    rows = (spacesCount ? drawn : unspaced(drawn).orElseGet(() -> withoutMargins(drawn))).lines();
  }

  /** A line for each row, with a character for each cell. */
  List<String> rows() {
    return rows;
  }

  List<String> notes() {
    return notes;
  }

  private void refuseControls() {
    for (int i = start; i < end; i++) {
      String line = text.get(i);
      for (int column = 0; column < line.length(); column++) {
        if (Character.isISOControl(line.charAt(column))) {
          throw fault(
              i,
              "column "
                  + (column + 1)
                  + " holds a tab or another control character; draw each cell as one character");
        }
      }
    }
  }

  /** An empty line after every row is spacing. Any other may part two drawings. */
  private DrawnLines withoutEmptyLines() {
    while (start < end && text.get(start).isEmpty()) {
      start++;
    }
    while (start < end && text.get(end - 1).isEmpty()) {
      end--;
    }
    DrawnLines drawn = DrawnLines.of(text.subList(start, end), options);
    List<String> inner = drawn.trimmed().lines();
    int empty = inner.indexOf("");
    if (empty < 0) {
      return drawn;
    }
    if (inner.size() > 3
        && IntStream.range(0, inner.size()).allMatch(i -> inner.get(i).isEmpty() == (i % 2 == 1))) {
      return drawn.with(inner.stream().filter(line -> !line.isEmpty()).toList());
    }
    throw fault(
        start + drawn.lines().indexOf(inner.getFirst()) + empty,
        "an empty line divides the drawing; keep one drawing in a file, with a character for each"
            + " cell and wall");
  }

  private void refuseLiterals(DrawnLines drawn) {
    long listed =
        drawn.lines().stream().filter(line -> LITERAL.matcher(line.strip()).matches()).count();
    if (2 * listed >= Math.max(2, drawn.lines().size())) {
      throw fault(start, "the rows are in quotes or brackets, which would be cells; remove those");
    }
  }

  /** The cells alone, if the same separator stands between every two. */
  private Optional<DrawnLines> unspaced(DrawnLines drawn) {
    DrawnLines bare = drawn.trimmed().unindented().map(String::stripTrailing);
    for (String separator : SEPARATORS) {
      if (options.namedCharacters().contains(separator.strip())
          || bare.width() < 2 + separator.length()
          || !bare.lines().stream()
              .allMatch(line -> DrawnLines.cellsBetween(separator, line) != null)) {
        continue;
      }
      DrawnLines cells =
          bare.map(line -> Objects.requireNonNull(DrawnLines.cellsBetween(separator, line)));
      if (!separator.isBlank() || (cells.hasMarkedFloor() && !cells.hasSpace())) {
        notes.add(
            "the "
                + (separator.isBlank() ? "spaces" : "separators")
                + " between cells are not cells");
        return Optional.of(cells);
      }
      if (cells.isEnclosed() && cells.hasSpace()) {
        throw fault(
            start, "the spaces could be cells or could separate them; draw the floor as '.'");
      }
    }
    return Optional.empty();
  }

  /** Spaces round a drawing are margins if it has a floor of its own or walls all round. */
  private DrawnLines withoutMargins(DrawnLines drawn) {
    DrawnLines trimmed = drawn.trimmed();
    DrawnLines bare = trimmed.map(String::stripTrailing);
    boolean margins =
        DrawnLines.indent(drawn.lines()) > 0
            || bare.width() < drawn.width()
            || trimmed.lines().size() < drawn.lines().size();
    if (!drawn.hasSpace() || trimmed.lines().isEmpty() || (!margins && drawn.isRectangle())) {
      return drawn;
    }
    DrawnLines stripped = trimmed.map(String::strip);
    if (!stripped.hasSpace() && stripped.hasMarkedFloor()) {
      if (stripped.lines().contains("")) {
        throw marginsInDoubt();
      }
      return noted(drawn, stripped.isRectangle() ? stripped : bare.unindented());
    }
    if (trimmed.isEnclosed()) {
      return noted(drawn, cropped(trimmed).unindented());
    }
    // An editor adds no row of spaces as wide as the drawing, and seldom evens the right edge.
    boolean deliberate =
        drawn.isRectangle()
            && (DrawnLines.indent(drawn.lines()) == 0
                || drawn.lines().stream().anyMatch(String::isBlank));
    if (margins && !deliberate) {
      throw marginsInDoubt();
    }
    return drawn;
  }

  /**
   * Spaces at the end of a line are cells only within the walls' width, in a door or a rectangle.
   */
  private static DrawnLines cropped(DrawnLines enclosed) {
    int width = enclosed.map(String::stripTrailing).width();
    int margin =
        enclosed.lines().stream()
            .mapToInt(line -> line.length() - line.stripTrailing().length())
            .min()
            .orElse(0);
    DrawnLines cropped =
        enclosed.map(
            line ->
                line.substring(0, line.length() - Math.max(margin, Graphemes.count(line) - width)));
    return cropped.isRectangle()
        ? cropped
        : cropped.map(line -> cropped.endsInWall(line) ? line.stripTrailing() : line);
  }

  private BadInputException marginsInDoubt() {
    return new BadInputException(
        file
            + ": the spaces round the drawing could be cells or a margin; remove them, or draw those cells as '.'");
  }

  private DrawnLines noted(DrawnLines drawn, DrawnLines cells) {
    if (!cells.equals(drawn)) {
      notes.add("the spaces round the drawing are not cells");
    }
    return cells;
  }

  private BadInputException fault(int index, String message) {
    return new BadInputException(message).at(file.toString(), index + 1);
  }
}
