package org.potentia.internal.format.world;

import static org.potentia.internal.format.grid.DrawnLines.RULE;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.potentia.internal.format.grid.DrawnLines;
import org.potentia.internal.model.Graphemes;
import org.potentia.internal.model.Messages;
import org.potentia.internal.model.WorldDrawing;
import org.potentia.internal.model.WorldDrawing.Drawn;
import org.potentia.model.BadInputException;
import org.potentia.model.Variable;

/**
 * Finds the drawing and the legend in a file as people type it: under a title, with comments,
 * indented, or with the legend first.
 */
final class WorldFile {
  /** The characters that need no line in the legend. */
  static final Set<String> BUILT_IN = Set.of("#", " ", ".");

  private static final Pattern WORD = Pattern.compile("\\p{L}{2,}");

  private static final Pattern COMMENT = Pattern.compile("\\s(?://|# \\p{L}{2})");

  private record Line(int number, String text) {}

  private final String source;
  private final Legend legend;
  private final List<Line> legendLines = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();
  private final WorldDrawing drawing;

  WorldFile(String source, List<String> text) {
    this.source = source;
    legend = new Legend(source);
    var others = new ArrayList<Line>();
    for (int i = 0; i < text.size(); i++) {
      String plain = Graphemes.plain(text.get(i));
      (legend.read(plain, i + 1) ? legendLines : others).add(new Line(i + 1, plain));
    }
    if (legendLines.isEmpty()) {
      for (Line line : others) {
        if (line.text.toLowerCase(Locale.ROOT).contains(Kind.AGENT.word()) && line.number > 1) {
          throw notLegend(line);
        }
      }
      throw fault(
          0,
          "there is no legend; below the drawing put an empty line, and lines such as 'A = agent'");
    }
    List<Line> rows = withoutMargins(rows(others));
    checkCharacters(rows);
    refuseSpacing(rows);
    drawing = new WorldDrawing(rows.stream().map(Line::text).toList(), legend.entries());
    checkAgent(rows);
  }

  WorldDrawing drawing() {
    return drawing;
  }

  boolean turns() {
    return legend.turns();
  }

  List<String> notes() {
    return notes;
  }

  /** The lines of the drawing, without the text and empty lines round it. */
  private List<Line> rows(List<Line> lines) {
    int first = 0;
    int end = lines.size();
    while (first < end && isOutside(lines, first, first + 1)) {
      first++;
    }
    while (first < end && isOutside(lines, end - 1, end - 2)) {
      end--;
    }
    if (first == end) {
      throw fault(
          0, "there is no drawing; put one above the legend, with a character for each cell");
    }
    for (Line line :
        Stream.concat(lines.stream().limit(first), lines.stream().skip(end)).toList()) {
      passOver(line);
    }
    // A row of spaces is floor where it lines up with an open edge.
    while (first > 0 && extendsFloor(lines.get(first - 1), lines.get(first))) {
      first--;
    }
    while (end < lines.size() && extendsFloor(lines.get(end), lines.get(end - 1))) {
      end++;
    }
    return contiguous(lines.subList(first, end));
  }

  /** Whether a line at the edge is blank or text, given its neighbour further in. */
  private boolean isOutside(List<Line> lines, int index, int inner) {
    String text = lines.get(index).text.strip();
    String neighbour = inner >= 0 && inner < lines.size() ? lines.get(inner).text.strip() : "";
    boolean sameWidth = Graphemes.count(neighbour) == Graphemes.count(text);
    if (unknown(text).findAny().isEmpty()) {
      // A lone '#' is the empty line of a comment, unless the drawing is one cell wide.
      return text.isEmpty() || (text.equals("#") && !sameWidth);
    }
    if (text.startsWith("//") && !legend.entries().containsKey("/")) {
      return true;
    }
    if (isRowWithComment(text)) {
      return false;
    }
    boolean linesUp = sameWidth && !neighbour.matches("#+|=+|-+");
    boolean words =
        WORD.matcher(text).results().anyMatch(word -> unknown(word.group()).distinct().count() > 1);
    return RULE.matcher(text).matches() ? !linesUp : words && !linesUp && !text.matches("#.*[^ ]#");
  }

  private boolean isRowWithComment(String text) {
    String[] parts = COMMENT.split(text, 2);
    return parts.length > 1 && parts[0].length() > 2 && unknown(parts[0]).findAny().isEmpty();
  }

  private Stream<String> unknown(String text) {
    return Graphemes.of(text).stream()
        .filter(c -> !BUILT_IN.contains(c) && !legend.entries().containsKey(c));
  }

  /** Text in the legend may be a mistyped line of it, so it must be marked as a comment. */
  private void passOver(Line line) {
    String text = line.text.strip();
    if (text.isEmpty() || text.matches("(#|//|;).*|(?i)legend:?") || RULE.matcher(text).matches()) {
      return;
    }
    boolean inLegend = line.number > 1 && line.number >= legendLines.getFirst().number - 1;
    if (inLegend || text.toLowerCase(Locale.ROOT).startsWith("moves")) {
      throw notLegend(line);
    }
    notes.add(
        "the text on line %d, %s, is not part of the world"
            .formatted(line.number, Messages.quote(text)));
  }

  private BadInputException notLegend(Line line) {
    return fault(
        line.number,
        Messages.quote(line.text.strip())
            + " is neither in the drawing nor a line of the legend; write it as in 'A = agent', or"
            + " start a comment with //");
  }

  private static boolean extendsFloor(Line blank, Line edge) {
    return blank.text.matches(" +")
        && Math.abs(blank.number - edge.number) == 1
        && blank.text.length() == Graphemes.count(edge.text)
        && !edge.text.strip().matches("#+");
  }

  /** An empty line after every row is spacing. Any other gap is a fault. */
  private List<Line> contiguous(List<Line> lines) {
    List<Line> rows = lines.stream().filter(line -> !line.text.isEmpty()).toList();
    int spacing = rows.size() > 2 ? Math.min(2, rows.get(1).number - rows.get(0).number) : 1;
    for (int i = 1; i < rows.size(); i++) {
      int previous = rows.get(i - 1).number;
      if (rows.get(i).number - previous == spacing) {
        continue;
      }
      Line next =
          rows.stream().skip(i).filter(row -> !row.text.isBlank()).findFirst().orElse(rows.get(i));
      throw unknown(next.text).findAny().isPresent()
          ? notLegend(next)
          : fault(
              spacing == 1 ? previous + 1 : rows.getFirst().number + 1,
              "this line divides the drawing; keep its rows together, and draw a row of floor with '.'");
    }
    return rows;
  }

  /** Spaces round the rows are floor, unless walls shut them out or the legend has them too. */
  private List<Line> withoutMargins(List<Line> rows) {
    boolean walledLeft = rows.stream().allMatch(row -> row.text.stripLeading().startsWith("#"));
    int indent = walledLeft ? indent(rows) : Math.min(indent(rows), indent(legendLines));
    boolean deliberate =
        rows.stream().mapToInt(row -> Graphemes.count(row.text)).distinct().count() == 1
            && !legendLines.stream().allMatch(line -> line.text.endsWith(" "));
    boolean walledRight = rows.stream().allMatch(row -> endsShut(row.text.stripTrailing()));
    int width =
        rows.stream().mapToInt(row -> Graphemes.count(row.text.stripTrailing())).max().orElse(0);
    String top = rows.getFirst().text.stripTrailing();
    boolean roofed = top.matches(" *#+") && top.length() == width;
    var bare = new ArrayList<Line>();
    for (Line row : rows) {
      String text = row.text;
      if (walledRight && (roofed || !deliberate)) {
        text = text.stripTrailing();
      } else if (!deliberate && text.endsWith(" ")) {
        throw fault(
            row.number,
            "the spaces at the end of this row could be floor or a margin; remove them, or draw"
                + " those cells as '.'");
      }
      bare.add(new Line(row.number, text.substring(Math.min(indent, text.length()))));
    }
    return bare;
  }

  /** Whether the row ends in a cell that the agent never passes. */
  private boolean endsShut(String row) {
    String last = row.isEmpty() ? "" : Graphemes.of(row).getLast();
    return last.equals("#")
        || legend
            .entries()
            .getOrDefault(last, List.of())
            .equals(List.of(new WorldDrawing.Entry("end", "")));
  }

  private static int indent(List<Line> lines) {
    return DrawnLines.indent(lines.stream().map(Line::text).toList());
  }

  private void checkCharacters(List<Line> rows) {
    var drawn = new HashSet<String>();
    for (Line row : rows) {
      Optional<String> stranger = unknown(row.text).findFirst();
      if (stranger.isPresent()) {
        throw fault(row.number, undefined(stranger.get(), row.text));
      }
      drawn.addAll(Graphemes.of(row.text));
    }
    legend.checkReferences(drawn);
    List<String> undrawn =
        legend.entries().keySet().stream().filter(c -> !drawn.contains(c)).toList();
    if (!undrawn.isEmpty()) {
      notes.add("the legend has " + Messages.some(undrawn) + ", but the drawing does not");
    }
  }

  /** Spaces between all cells would pass for floor, and open every wall. */
  private void refuseSpacing(List<Line> rows) {
    boolean evidence =
        rows.stream().anyMatch(row -> row.text.contains("# # #") || row.text.contains(" ."));
    if (evidence && rows.stream().allMatch(row -> DrawnLines.cellsBetween(" ", row.text) != null)) {
      throw fault(
          rows.getFirst().number,
          "the spaces could be cells or could separate them; remove them, or draw the floor as '.'");
    }
  }

  private String undefined(String character, String row) {
    if (isRowWithComment(row) || row.strip().startsWith("//")) {
      return "a comment is inside the drawing; move it to a line above or below";
    }
    if (Character.isISOControl(character.charAt(0))) {
      return "this row holds a tab or another control character; draw each cell as one character";
    }
    String twin =
        legend.entries().keySet().stream()
            .filter(character::equalsIgnoreCase)
            .map(other -> ", which has '" + other + "'")
            .findFirst()
            .orElse("");
    return "'%s' is not in the legend%s; add a line such as '%s = box', or draw '#' for a wall and '.' for floor"
        .formatted(character, twin, character);
  }

  private void checkAgent(List<Line> rows) {
    List<Drawn> agents =
        drawing.things().stream().filter(it -> it.kind().equals(Kind.AGENT.word())).toList();
    if (agents.isEmpty()) {
      throw fault(
          0, "there is no agent; draw an A where play starts, and add the line 'A = agent'");
    }
    if (agents.size() > 1) {
      Drawn second = agents.get(1);
      throw fault(
          rows.get(second.row()).number,
          "there is a second agent at %s; draw only one"
              .formatted(Variable.cell(second.row(), second.column())));
    }
  }

  private BadInputException fault(int line, String message) {
    return new BadInputException(message).at(source, line);
  }
}
