package org.potentia.internal.report.chart;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A pair of axes in a chart, and the marks on them. */
public final class Plot {
  /** The room that a vertical axis of numbers and its title take. */
  public static final int LEFT = 84;

  /**
   * A place on the axes.
   *
   * @param tip what hovering shows
   */
  public record Point(double x, double y, String tip) {}

  /** A place whose {@code value} is known to lie from {@code low} to {@code high}. */
  public record Span(double place, double value, double low, double high, String tip) {
    private boolean isBounded() {
      return Double.isFinite(low) && Double.isFinite(high);
    }
  }

  private static final List<Object> DASHES =
      List.of(List.of(8, 5), List.of(2, 4), List.of(12, 4, 2, 4), List.of(4, 7));

  /** Breaks a line. */
  private static final List<Double> GAP = List.of(Double.NaN, Double.NaN);

  private final Chart chart;
  private final Box box;
  private final int index;

  public Plot(Chart chart, Box box, Axis x, Axis y) {
    this.chart = chart;
    this.box = box;
    Spec corner = Spec.of("left", box.x()).set("top", chart.lowered(box.y()));
    index = chart.add("grid", corner.set("width", box.width()).set("height", box.height()));
    x.spec().putIfAbsent("nameGap", 32);
    y.spec().putIfAbsent("nameGap", LEFT - 26);
    chart.add("xAxis", x.spec().set("gridIndex", index));
    chart.add("yAxis", y.spec().set("gridIndex", index));
  }

  /** Lists the named curves from this corner down. */
  public void legend(double left, double top) {
    chart.add("legend", Spec.of("left", left).set("top", chart.lowered(top)));
  }

  /** Its place among the chart's plots, and so its axes' among theirs. */
  int index() {
    return index;
  }

  /**
   * A line through the values, in a band from the lows to the highs.
   *
   * @param style picks the colour, and dashes that keep it visible where lines coincide
   */
  public void curve(String name, int style, List<Span> spans) {
    String color = Colors.SERIES.get(style);
    List<Spec> points = spans.stream().map(s -> datum(new Point(s.place, s.value, s.tip))).toList();
    series("line", color, points)
        .set("name", name)
        .set("symbolSize", spans.size() > 30 ? 3 : 6)
        .set("lineStyle.type", style == 0 ? "solid" : DASHES.get((style - 1) % DASHES.size()));
    List<Object> outline = new ArrayList<>();
    List<Span> bounded = spans.stream().filter(Span::isBounded).toList();
    bounded.forEach(span -> outline.add(List.of(span.place, span.low)));
    bounded.reversed().forEach(span -> outline.add(List.of(span.place, span.high)));
    outline.addAll(outline.stream().limit(1).toList());
    // The area under a closed line is the area inside it.
    stroke(color, outline)
        .set("name", name)
        .set("z", 1)
        .set("lineStyle.width", 0)
        .set("areaStyle.opacity", 0.22);
  }

  /** A dot for each value with a whisker across its interval, on a vertical list of places. */
  public void intervals(String color, List<Span> spans) {
    List<Object> whiskers = new ArrayList<>();
    for (Span span : spans) {
      if (span.isBounded()) {
        whiskers.addAll(
            List.of(List.of(span.low, span.place), List.of(span.high, span.place), GAP));
      }
    }
    stroke(color, whiskers);
    dots(color, spans.stream().map(span -> new Point(span.value, span.place, span.tip)).toList());
  }

  /** A scatter, fainter the more points it has. */
  public void dots(String color, List<Point> points) {
    boolean many = points.size() > 150;
    series("scatter", color, points.stream().map(Plot::datum).toList())
        .set("symbolSize", many ? 5 : 9)
        .set("itemStyle.opacity", many ? 0.5 : 0.85);
  }

  /** A short upright stroke at each point, behind other marks. */
  public void ticks(String color, List<Point> points) {
    series("scatter", color, points.stream().map(Plot::datum).toList())
        .set("symbol", "rect")
        .set("symbolSize", List.of(1.5, 18))
        .set("itemStyle.opacity", 0.5)
        .set("z", 1);
  }

  /** Bars that touch, centred on evenly spaced points. */
  public void histogram(String color, List<Point> bins) {
    series("bar", color, bins.stream().map(Plot::datum).toList())
        .set("barWidth", box.width() / bins.size());
  }

  /** Bars to the right from a vertical list of places, each labelled with its length. */
  public void bars(String color, List<Point> ends) {
    List<Spec> bars =
        ends.stream().map(end -> datum(end).set("label.formatter", Labels.grouped(end.x))).toList();
    series("bar", color, bars)
        .set("barWidth", "60%")
        .set("label", Spec.of("show", true).set("position", "right").set("color", Colors.INK));
  }

  /** A dashed line between two places, for reference. */
  public void guide(double fromX, double fromY, double toX, double toY) {
    stroke(Colors.GREY, Arrays.asList(List.of(fromX, fromY), List.of(toX, toY)))
        .set("lineStyle", Spec.of("type", "dashed").set("width", 1));
  }

  private Spec stroke(String color, List<?> places) {
    return series("line", color, places).set("showSymbol", false).set("silent", true);
  }

  Spec series(String type, String color, List<?> data) {
    Spec series = Spec.of("type", type).set("xAxisIndex", index).set("yAxisIndex", index);
    chart.add("series", series.set("color", color).set("data", data));
    return series;
  }

  static Spec datum(Point point) {
    return Spec.of("value", List.of(point.x, point.y)).set("tip", point.tip);
  }
}
