package org.potentia.internal.report.chart;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.potentia.internal.table.JsonText;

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

  private final int width;
  private final int height;
  private final Map<String, List<Spec>> components = new LinkedHashMap<>();
  private final List<CellMap> maps = new ArrayList<>();

  /** A blank chart of at least this size. */
  public Chart(double width, double height, String title, String subtitle) {
    this.width = (int) Math.max(width, LEAST_WIDTH);
    this.height = (int) Math.max(height, TOP + LEAST_HEIGHT + MARGIN);
    int length = (int) ((this.width - 2 * MARGIN) / (0.9 * FONT_SIZE * Labels.CHARACTER_WIDTH));
    text(MARGIN, 20, Labels.fitted(title, length), Colors.INK)
        .set("style.align", "left")
        .set("style.fontSize", 17)
        .set("style.fontWeight", "bold");
    text(MARGIN + 1, 43, Labels.fitted(subtitle, length), "#555555").set("style.align", "left");
  }

  public int width() {
    return width;
  }

  public int height() {
    return height;
  }

  /** The size, the ECharts {@code option}, and the {@code probes} that the page shows on hover. */
  public String json(Medium medium) {
    maps.forEach(map -> map.paint(medium));
    List<Spec> probes =
        medium == Medium.PAGE ? maps.stream().map(CellMap::probe).toList() : List.of();
    Spec whole = Spec.of("width", width).set("height", height).set("option", components);
    return JsonText.line(whole.set("probes", probes)).text();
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
    disc(x, y, radius, FRONT + 1)
        .set("style.fill", color)
        .set("style.stroke", Colors.WHITE)
        .set("style.lineWidth", 2);
    text(x, y, letter, Colors.WHITE)
        .set("z", FRONT + 2)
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
    Spec shape = Spec.of("type", type).set("z", layer).set("silent", true);
    add("graphic", shape);
    return shape;
  }

  Spec disc(double x, double y, double radius, int layer) {
    return shape("circle", layer).set("shape", Spec.of("cx", x).set("cy", y).set("r", radius));
  }

  Spec text(double x, double y, String text, String color) {
    return shape("text", FRONT)
        .set("x", x)
        .set("y", y)
        .set("style.text", text)
        .set("style.fill", color)
        .set("style.fontSize", FONT_SIZE)
        .set("style.fontFamily", "sans-serif")
        .set("style.align", "center")
        .set("style.verticalAlign", "middle");
  }
}
