package org.potentia.internal.report.chart;

import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Draws things on a map, each as a shape with a letter.
 *
 * @param large whether they fill their cells, or keep to the corners, clear of the numbers
 */
record TokenMarks(Chart chart, CellMap map, Cells cells, boolean large) {
  /** The opacity of a thing that is used up. */
  static final double FAINT = 0.45;

  /** Draws a thing at these values of some variables, and describes it for the page's others. */
  Spec draw(Token token, Map<String, String> values) {
    List<Spec> shapes = shapes(token);
    int[] cell = token.place(values);
    if (cell != null) {
      Box place = map.place(cells.index(cell[0], cell[1]));
      for (Spec shape : shapes) {
        Spec style = new Spec();
        style.putAll((Spec) shape.getOrDefault("style", style));
        chart
            .place(shape, place.x(), place.y())
            .set("style", style.set("opacity", token.isFaint(values) ? FAINT : 1))
            .set(CellMap.SLICED, true);
      }
    }
    return Spec.of("shapes", shapes)
        .set("cell", token.cell())
        .set("mover", Objects.requireNonNullElse(token.mover(), ""))
        .set("spentAt", token.spentAt());
  }

  private List<Spec> shapes(Token token) {
    double size = map.origin().width();
    boolean moves = token.mover() != null;
    double radius = large ? (moves ? 0.27 : 0.33) * size : Math.clamp(0.15 * size, 6, 10);
    double inset = large || size < 4 * radius ? size / 2 : 1.3 * radius + 1;
    double x = moves ? size - inset : inset;
    Spec outline =
        Spec.of("type", "polygons")
            .set("shape.polygons", List.of(token.shape().outline(x, inset, radius)))
            .set(
                "style",
                Spec.of("fill", token.color()).set("stroke", Colors.WHITE).set("lineWidth", 1));
    Spec letter =
        Spec.of("type", "text")
            .set(
                "style",
                Chart.font(Labels.name(token.character()), Colors.WHITE)
                    .set("x", x)
                    .set("y", inset)
                    .set("fontSize", Math.round(1.3 * radius))
                    .set("fontWeight", "bold"));
    List<Spec> shapes = List.of(outline, letter);
    shapes.forEach(shape -> shape.set("z", Chart.FRONT + (moves ? 2 : 1)).set("silent", true));
    return shapes;
  }
}
