package org.potentia.internal.report.chart;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** One picture of a fixed size, to which maps, plots and graphs add their parts. */
public final class Chart {
  /** The room that the title and subtitle take. */
  public static final int TOP = 68;

  /** The room that a horizontal axis and its title take. */
  public static final int BOTTOM = 58;

  /** The least height of what lies between those, so that an upright title fits. */
  public static final int LEAST_HEIGHT = 200;

  static final int FONT_SIZE = 13;
  static final int BACK = -1;
  static final int FRONT = 10;

  private static final int LEAST_WIDTH = 600;
  private static final int MARGIN = 12;

  private static final int TITLE_SIZE = 17;
  private static final int LINE = 18;
  private static final String MUTED = "#555555";

  private final int width;
  private final int height;
  private int leastPictureHeight;

  /** How far the further lines of the title and subtitle push all else down. */
  private final int drop;

  private final Map<String, List<Spec>> components = new LinkedHashMap<>();
  private final List<CellMap> maps = new ArrayList<>();
  private final List<String> findings = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();

  /** A blank chart of at least this size. Nothing is cut from the title or the subtitle. */
  public Chart(double width, double height, String title, String subtitle) {
    this.width = (int) Math.max(width, LEAST_WIDTH);
    List<String> titles = lines(title, 1.15 * TITLE_SIZE);
    List<String> subtitles = lines(subtitle, FONT_SIZE);
    drop = (LINE + 4) * (titles.size() - 1) + LINE * (subtitles.size() - 1);
    this.height = (int) Math.max(height, TOP + LEAST_HEIGHT + MARGIN) + drop;
    int y = 20 - drop;
    for (String line : titles) {
      line(y, line, Colors.INK).set("style.fontSize", TITLE_SIZE).set("style.fontWeight", "bold");
      y += LINE + 4;
    }
    for (String line : subtitles) {
      line(y + 1, line, MUTED);
      y += LINE;
    }
  }

  private List<String> lines(String text, double fontSize) {
    return Labels.wrapped(
        text, (int) ((width - 2 * MARGIN) / (0.92 * fontSize * Labels.CHARACTER_WIDTH)));
  }

  private Spec line(double y, String text, String color) {
    return text(MARGIN, y, text, color).set("style.align", "left");
  }

  /** Adds a sentence beneath the chart. */
  public Chart note(String sentence) {
    notes.add(sentence);
    return this;
  }

  /** Like {@link #note}, for one that the page replaces when a variable's value is chosen. */
  public void finding(String sentence) {
    findings.add(sentence);
  }

  /** The height as a file, which has the notes in it. */
  public int pictureHeight() {
    int lines = noteLines().size();
    return Math.max(
        leastPictureHeight, height + (lines == 0 ? 0 : lines * (LINE - 1) + MARGIN / 2));
  }

  /** Makes the picture at least so high. */
  public Chart atLeast(int pixels) {
    leastPictureHeight = pixels;
    return this;
  }

  private List<String> noteLines() {
    return Stream.concat(findings.stream(), notes.stream())
        .flatMap(note -> lines(note, FONT_SIZE - 1).stream())
        .toList();
  }

  /**
   * The size, the ECharts {@code option}, and the {@code probes} of its maps. A page sets the notes
   * as text of its own, and in a file they are part of the picture. A chart is written only once.
   */
  public Map<String, Object> document(Medium medium) {
    maps.forEach(map -> map.paint(medium));
    int y = height - drop + 4;
    for (String note : medium == Medium.FILE ? noteLines() : List.<String>of()) {
      line(y, note, MUTED).set("style.fontSize", FONT_SIZE - 1);
      y += LINE - 1;
    }
    List<Spec> probes =
        medium == Medium.PAGE ? maps.stream().map(map -> map.probe(drop)).toList() : List.of();
    Spec whole =
        Spec.of("width", width)
            .set("height", medium == Medium.FILE ? pictureHeight() : height)
            .set("option", components);
    return whole.set("probes", probes).set("findings", findings).set("notes", notes);
  }

  int width() {
    return width;
  }

  /** A height in the chart as ECharts has it, beneath every line of the subtitle. */
  double lowered(double y) {
    return y + drop;
  }

  /** Writes a heading above a box. */
  public void heading(Box box, String text) {
    text(box.centerX(), box.y() - 13, text, Colors.INK).set("style.fontWeight", "bold");
  }

  /** Draws a line through the centres of the boxes, and a disc with a letter at the last. */
  public void traveller(List<Box> path, double radius, String color, String letter) {
    List<List<Double>> points =
        path.stream().map(box -> List.of(box.centerX(), box.centerY())).toList();
    shape("polyline", FRONT)
        .set("shape.points", points)
        .set("style", Spec.of("stroke", color).set("lineWidth", 2.5).set("lineJoin", "round"));
    double x = path.getLast().centerX();
    double y = path.getLast().centerY();
    disc(x, y, radius, FRONT + 3)
        .set("style.fill", color)
        .set("style.stroke", Colors.WHITE)
        .set("style.lineWidth", 2);
    text(x, y, letter, Colors.WHITE)
        .set("z", FRONT + 4)
        .set("style.fontSize", Math.round(1.2 * radius))
        .set("style.fontWeight", "bold");
  }

  /** Adds a component, such as a series or an axis, and returns its index among its kind. */
  int add(String kind, Spec component) {
    List<Spec> ofKind = components.computeIfAbsent(kind, _ -> new ArrayList<>());
    ofKind.add(component);
    return ofKind.size() - 1;
  }

  void add(CellMap map) {
    maps.add(map);
  }

  Spec shape(String type, int layer) {
    return place(Spec.of("type", type).set("z", layer).set("silent", true), 0, 0);
  }

  /** Adds a copy of a shape, with its origin here. */
  Spec place(Spec shape, double x, double y) {
    Spec placed = Spec.of("x", x).set("y", lowered(y));
    placed.putAll(shape);
    add("graphic", placed);
    return placed;
  }

  Spec disc(double x, double y, double radius, int layer) {
    return shape("circle", layer).set("shape", Spec.of("cx", x).set("cy", y).set("r", radius));
  }

  Spec text(double x, double y, String text, String color) {
    return shape("text", FRONT).set("x", x).set("y", lowered(y)).set("style", font(text, color));
  }

  /** The style of centred text. */
  static Spec font(String text, String color) {
    return Spec.of("text", text)
        .set("fill", color)
        .set("fontSize", FONT_SIZE)
        .set("fontFamily", "sans-serif")
        .set("align", "center")
        .set("verticalAlign", "middle");
  }
}
