package org.potentia.internal.report.chart;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A map of square cells in a chart, and what can be drawn on it. */
public final class CellMap {
  /** The room that the axis of rows takes. */
  public static final int LEFT = 68;

  /** Flags the shapes that the page replaces when a variable's value is chosen. */
  static final String SLICED = "sliced";

  private static final int LARGEST_CELL = 120;
  private static final int MAX_TICKS = 16;

  private final Chart chart;
  private final Cells cells;
  private final BitSet open;
  private final Box box;
  private final double size;
  private final List<Reading> readings = new ArrayList<>();

  /** What the page needs to draw the map again. */
  private final Spec parts = new Spec();

  private final List<Spec> arrows = new ArrayList<>();
  private final Spec image;
  private ColorScale.Ramp ramp = ColorScale.Ramp.VIRIDIS;
  private IntUnaryOperator shadeOfCell = this::background;

  /**
   * Places a map in a box from {@link #box}.
   *
   * @param open the cells that are no walls
   */
  public CellMap(Chart chart, Box box, Cells cells, BitSet open) {
    this.chart = chart;
    this.cells = cells;
    this.open = open;
    this.box = box;
    this.size = box.width() / cells.columns();
    image = box.spec();
    chart.shape("image", Chart.BACK).set("style", image);
    chart.add(this);
  }

  /** Where a map goes whose longer side is about so long. Cells take whole pixels if they can. */
  public static Box box(Cells cells, double x, double y, int side) {
    double size = (double) side / Math.max(cells.rows(), cells.columns());
    size = size < 1 ? size : (double) Math.min(Math.round(size), LARGEST_CELL);
    return new Box(x, y, size * cells.columns(), size * cells.rows());
  }

  public Box box() {
    return box;
  }

  /** Numbers the rows and the columns. */
  public void axes(String rowTitle, String columnTitle) {
    // The axes of a panelled map number the panels, each of which owns half the gap around it.
    double out = cells.panelled() ? size / 2 : 0;
    var axes = new Box(box.x() - out, box.y() - out, box.width() + 2 * out, box.height() + 2 * out);
    int step = tickStep(cells.longestSide());
    new Plot(
        chart,
        axes,
        axis(columnTitle, cells.left(), cells.width(), step).with("offset", -out),
        axis(rowTitle, cells.top(), cells.height(), step)
            .downward()
            .with("offset", -out)
            .titleGap(cells.top() + cells.height() > 100 ? 42 : 34));
  }

  private static int tickStep(int count) {
    int step = 1;
    for (int i = 0; step * MAX_TICKS < count; i++) {
      step = i % 3 == 1 ? step / 2 * 5 : step * 2;
    }
    return step;
  }

  private Axis axis(String title, int first, int count, int step) {
    return Axis.listing(
            title, IntStream.range(first, first + count).mapToObj(String::valueOf).toList())
        .with("axisLabel.interval", step - 1)
        .with("axisLine.show", false)
        .with("axisTick.show", !cells.panelled());
  }

  /** Colours the cells, and crosses those that absorb. */
  public void color(ColorScale scale, Estimates byCell) {
    var heat = new Heat(chart, this, scale, byCell);
    ramp = scale.ramp();
    shadeOfCell = cell -> Double.isNaN(byCell.value(cell)) ? background(cell) : heat.shade(cell);
    heat.drawCrosses();
  }

  /** Writes the cells' values in them, where there is room. */
  public void numbers(ColorScale scale, Estimates byCell) {
    new Heat(chart, this, scale, byCell).drawNumbers();
  }

  /** Marks the highest and the lowest cell, and returns the sentences that name them. */
  public List<String> extremes(ColorScale scale, Estimates byCell) {
    return new Heat(chart, this, scale, byCell).drawExtremes(cells);
  }

  /** Draws the scale's bar, and lets the page colour the map again by its first reading. */
  public void bar(ColorScale scale) {
    parts.set("scale", scale.spec().set("axis", scale.drawBeside(chart, box)));
  }

  private int background(int cell) {
    return open.get(cell) || cells.isGap(cell) ? CellImage.BLANK : CellImage.WALL;
  }

  /** Rules the cells. */
  public void rule() {
    List<List<Double>> rules = new ArrayList<>();
    for (int row = 0; row <= cells.rows(); row++) {
      rules.add(List.of(box.x(), box.y() + row * size, box.right(), box.y() + row * size));
    }
    for (int column = 0; column <= cells.columns(); column++) {
      rules.add(List.of(box.x() + column * size, box.y(), box.x() + column * size, box.bottom()));
    }
    polygons(rules).set("style.stroke", Colors.hex(Colors.WALL)).set("style.lineWidth", 0.5);
  }

  /** Makes the image. The page enlarges one without smoothing, so there a cell needs one pixel. */
  void paint(Medium medium) {
    int pixels = medium == Medium.FILE ? (int) Math.max(1, size) : 1;
    image.set("image", CellImage.encode(cells, pixels, ramp, shadeOfCell));
  }

  /** What the page needs to give the numbers of the cell under the pointer, and to draw a slice. */
  Spec probe(double drop) {
    Spec probe = box.moved(0, drop).spec();
    probe.putAll(parts);

    return probe
        .set("rows", cells.rows())
        .set("columns", cells.columns())
        .set("corner", List.of(cells.top(), cells.left()))
        .set("panel", cells.panelled() ? List.of(cells.height() + 1, cells.width() + 1) : false)
        .set(
            "walls",
            Packed.wholes(cells.count(), cell -> background(cell) == CellImage.WALL ? 1 : 0))
        .set(
            "colors",
            Spec.of("wall", Colors.hex(Colors.WALL)).set("absorbing", Colors.hex(ramp.absorbing())))
        .set("arrows", arrows)
        .set("readings", readings.stream().map(Reading::packed).toList());
  }

  /**
   * Draws an arrowhead in each cell, or a square for no direction, with an area by the reading.
   *
   * @param full the value that gets the largest arrow
   */
  public void arrows(int down, int right, Reading reading, double full, String color) {
    Estimates byCell = reading.byCell(cells);
    List<List<Double>> shapes = new ArrayList<>();
    byCell
        .onScale()
        .filter(cell -> byCell.value(cell) > 0)
        .forEach(
            cell -> shapes.add(Glyphs.arrow(place(cell), down, right, byCell.value(cell) / full)));
    polygons(shapes).set("style.fill", color).set(SLICED, true);
    arrows.add(
        Spec.of("reading", readings.size())
            .set("full", full)
            .set("color", color)
            .set("from", Glyphs.arrow(origin(), down, right, 0))
            .set("to", Glyphs.arrow(origin(), down, right, 1)));
    show(reading);
  }

  /** Crosses the cells that absorb, on a map without colours. */
  public void crosses(Estimates byCell) {
    new Heat(chart, this, ColorScale.covering("", ramp), byCell).drawCrosses();
  }

  /**
   * Explains the arrows' sizes, given the value that gets the largest.
   *
   * @param stayColor null if no square is drawn
   */
  public void arrowKey(String title, double full, String moveColor, @Nullable String stayColor) {
    double left = box.right() + 14;
    double line = Math.max(20, 0.4 * size);
    chart.text(left, box.y() + 8, title, Colors.INK).set("style.align", "left");
    double y = box.y() + 18 + line / 2;
    for (double share : new double[] {1, 0.5, 0.1}) {
      var move = new Box(left + 16 - 0.8 * size, y - size / 2, size, size);
      polygons(List.of(Glyphs.arrow(move, 0, 1, share))).set("style.fill", moveColor);
      if (stayColor != null) {
        var stay = new Box(left + 56 - size / 2, y - size / 2, size, size);
        polygons(List.of(Glyphs.arrow(stay, 0, 0, share))).set("style.fill", stayColor);
      }
      chart
          .text(left + (stayColor == null ? 44 : 80), y, Labels.digits(share * full, 2), Colors.INK)
          .set("style.align", "left");
      y += line;
    }
    if (stayColor != null) {
      chart.text(left + 16, y, "move", moveColor);
      chart.text(left + 56, y, "stay", stayColor);
    }
  }

  /** The room that the {@link #arrowKey} takes. */
  public static int arrowKeySpace(double full) {
    return 104 + Labels.width(List.of(Labels.digits(0.1 * full, 2), Labels.digits(0.5 * full, 2)));
  }

  /**
   * Draws the things as they are at these values of some variables.
   *
   * @param large whether they fill their cells, or keep to the corners, clear of the numbers
   */
  public void tokens(List<Token> tokens, Map<String, String> values, boolean large) {
    var marks = new TokenMarks(chart, this, cells, large);
    parts
        .set("tokens", tokens.stream().map(token -> marks.draw(token, values)).toList())
        .set("values", values)
        .set("faint", TokenMarks.FAINT);
  }

  /** Draws a polygon, given in the {@link #origin}, in each of some cells. */
  void stamp(String name, List<Double> polygon, Spec style, IntStream where) {
    parts.set("stamps." + name, Spec.of("polygon", polygon).set("style", style));
    if (!polygon.isEmpty()) {
      polygons(where.mapToObj(cell -> Glyphs.moved(polygon, place(cell))).toList())
          .set("style", style)
          .set(SLICED, true);
    }
  }

  private Spec polygons(List<List<Double>> shapes) {
    return chart.shape("polygons", Chart.FRONT).set("shape.polygons", shapes);
  }

  /** Outlines the cells. */
  public void outline(IntStream outlined, String color) {
    polygons(outlined.mapToObj(cell -> Glyphs.square(place(cell), size)).toList())
        .set(
            "style",
            Spec.of("fill", "none")
                .set("stroke", color)
                .set("lineWidth", Math.clamp(size / 6, 1, 3)));
  }

  /** Lets the page show the reading for the cell under the pointer. */
  public void show(Reading reading) {
    readings.add(reading);
  }

  /** What the page says of an open cell that has no reading. */
  public void blankMeans(String meaning) {
    parts.set("blank", meaning);
  }

  /** A cell whose corner is at (0, 0). */
  Box origin() {
    return new Box(0, 0, size, size);
  }

  /** Where a cell lies in the chart. */
  public Box place(int cell) {
    int row = cell / cells.columns();
    return new Box(box.x() + cell % cells.columns() * size, box.y() + row * size, size, size);
  }
}
