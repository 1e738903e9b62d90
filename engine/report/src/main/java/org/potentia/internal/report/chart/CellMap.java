package org.potentia.internal.report.chart;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** A map of square cells in a chart, with its axes, and what can be drawn on it. */
public final class CellMap {
  /** The room that the axis of rows takes. */
  public static final int LEFT = 68;

  private static final int LARGEST_CELL = 120;
  private static final int MAX_TICKS = 16;
  private static final int SMALLEST_FONT = 8;

  private final Chart chart;
  private final Cells cells;
  private final Box box;
  private final double size;
  private final List<Reading> readings = new ArrayList<>();
  private final Spec image;
  private ColorScale.Ramp ramp = ColorScale.Ramp.VIRIDIS;
  private IntUnaryOperator shadeOfCell = _ -> CellImage.BLANK;

  /** Places a map in a box from {@link #box}. */
  public CellMap(Chart chart, Box box, Cells cells, String rowTitle, String columnTitle) {
    this.chart = chart;
    this.cells = cells;
    this.box = box;
    this.size = box.width() / cells.columns();
    // The axes of a panelled map number the panels, each of which owns half the gap around it.
    double out = cells.panelled() ? size / 2 : 0;
    var axes = new Box(box.x() - out, box.y() - out, box.width() + 2 * out, box.height() + 2 * out);
    int step = tickStep(cells.longestSide());
    new Plot(
        chart,
        axes,
        axis(columnTitle, cells.width(), step).with("offset", -out),
        axis(rowTitle, cells.height(), step)
            .downward()
            .with("offset", -out)
            .titleGap(cells.height() > 100 ? 42 : 34));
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

  private static int tickStep(int count) {
    int step = 1;
    for (int i = 0; step * MAX_TICKS < count; i++) {
      step = i % 3 == 1 ? step / 2 * 5 : step * 2;
    }
    return step;
  }

  private Axis axis(String title, int count, int step) {
    return Axis.listing(title, IntStream.range(0, count).mapToObj(String::valueOf).toList())
        .with("axisLabel.interval", step - 1)
        .with("axisLine.show", false)
        .with("axisTick.show", !cells.panelled());
  }

  /** Colours the cells, and writes their values in them where there is room. */
  public void heat(ColorScale scale, double[] values) {
    ramp = scale.ramp();
    shade(values, cell -> CellImage.shade(scale.range().share(values[cell])));
    scale.drawBeside(chart, box);
    int length = scale.range().labelLength();
    int font = (int) Math.min(Chart.FONT_SIZE + 2, 0.9 * size / (length * Labels.CHARACTER_WIDTH));
    for (int cell = 0; cell < values.length && font >= SMALLEST_FONT; cell++) {
      if (!Double.isNaN(values[cell])) {
        String color = Colors.textOn(scale.color(values[cell]));
        Box place = place(cell);
        chart
            .text(place.centerX(), place.centerY(), scale.range().label(values[cell]), color)
            .set("style.fontSize", font);
      }
    }
  }

  /** Draws the walls alone, and rules the cells. */
  public void floor(double[] values) {
    shade(values, _ -> CellImage.BLANK);
    List<List<Double>> rules = new ArrayList<>();
    for (int row = 0; row <= cells.rows(); row++) {
      rules.add(List.of(box.x(), box.y() + row * size, box.right(), box.y() + row * size));
    }
    for (int column = 0; column <= cells.columns(); column++) {
      rules.add(List.of(box.x() + column * size, box.y(), box.x() + column * size, box.bottom()));
    }
    polygons(rules).set("style.stroke", Colors.hex(Colors.WALL)).set("style.lineWidth", 0.5);
  }

  private void shade(double[] values, IntUnaryOperator shade) {
    IntUnaryOperator empty = cell -> cells.isGap(cell) ? CellImage.BLANK : CellImage.WALL;
    shadeOfCell = cell -> (Double.isNaN(values[cell]) ? empty : shade).applyAsInt(cell);
  }

  /** Makes the image. The page enlarges one without smoothing, so there a cell needs one pixel. */
  void paint(Medium medium) {
    int pixels = medium == Medium.FILE ? (int) Math.max(1, size) : 1;
    image.set("image", CellImage.encode(cells, pixels, ramp, shadeOfCell));
  }

  /** What the page needs to name the cell under the pointer, and give its numbers. */
  Spec probe() {
    return box.spec()
        .set("rows", cells.rows())
        .set("columns", cells.columns())
        .set("panel", cells.panelled() ? List.of(cells.height() + 1, cells.width() + 1) : false)
        .set("readings", readings.stream().map(Reading::packed).toList());
  }

  /** Draws an arrowhead in each cell, or a square for no direction, with an area by its share. */
  public void arrows(int down, int right, double[] shares, String color) {
    List<List<Double>> shapes = new ArrayList<>();
    for (int cell = 0; cell < shares.length; cell++) {
      if (shares[cell] > 0) {
        shapes.add(Glyphs.arrow(place(cell), down, right, shares[cell]));
      }
    }
    polygons(shapes).set("style.fill", color);
  }

  /** Explains the arrows' sizes, given the probability that a share of 1 stands for. */
  public void arrowKey(double largest, String moveColor, String stayColor) {
    double left = box.right() + 14;
    double line = Math.max(20, 0.4 * size);
    chart.text(left, box.y() + 8, "Probability", Colors.INK).set("style.align", "left");
    double y = box.y() + 18 + line / 2;
    for (double share : new double[] {1, 0.5, 0.1}) {
      var move = new Box(left + 16 - 0.8 * size, y - size / 2, size, size);
      var stay = new Box(left + 56 - size / 2, y - size / 2, size, size);
      polygons(List.of(Glyphs.arrow(move, 0, 1, share))).set("style.fill", moveColor);
      polygons(List.of(Glyphs.arrow(stay, 0, 0, share))).set("style.fill", stayColor);
      chart
          .text(left + 80, y, Labels.digits(share * largest, 2), Colors.INK)
          .set("style.align", "left");
      y += line;
    }
    chart.text(left + 16, y, "move", moveColor);
    chart.text(left + 56, y, "stay", stayColor);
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

  /** Lets the page show these values for the cell under the pointer. */
  public void reading(String title, double[] values) {
    readings.add(new Reading(title, values, Math::rint));
  }

  /** Like {@link #reading}, for the size of an error, which is rounded up. */
  public void margin(String title, double[] values) {
    readings.add(new Reading(title, values, Math::ceil));
  }

  /** Where a cell lies in the chart. */
  public Box place(int cell) {
    int row = cell / cells.columns();
    return new Box(box.x() + cell % cells.columns() * size, box.y() + row * size, size, size);
  }
}
