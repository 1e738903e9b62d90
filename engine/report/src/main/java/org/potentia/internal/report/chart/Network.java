package org.potentia.internal.report.chart;

import java.util.ArrayList;
import java.util.List;

/** A small directed graph in a chart, with its nodes coloured by value. */
public final class Network {
  /** More nodes than this cannot be told apart. */
  public static final int MAX_NODES = 40;

  public record Node(String name, double value, String tip) {}

  /**
   * An arrow between nodes, given by their indices.
   *
   * @param certain false dashes it
   */
  public record Edge(int from, int to, boolean certain, String tip) {}

  private static final int RADIUS = 22;

  private final List<Node> nodes;
  private final List<Edge> edges;
  private final GraphLayout layout;
  private final Box box;

  public Network(List<Node> nodes, List<Edge> edges) {
    this.nodes = nodes;
    this.edges = edges;
    layout = new GraphLayout(nodes.size(), edges);
    int names = Labels.width(nodes.stream().map(node -> Labels.name(node.name)).toList());
    box =
        new Box(
            RADIUS + 14 + Math.max(RADIUS, names),
            Chart.TOP + 2 * RADIUS,
            layout.width(),
            layout.height());
  }

  /** Draws the graph in a chart of its own. */
  public Chart chart(String title, String subtitle, ColorScale scale) {
    double right = box.right() + box.x();
    double bottom = box.bottom() + 2 * RADIUS + 16;
    var chart = new Chart(right + ColorScale.BAR_SPACE, bottom, title, subtitle);
    double height = Math.min(bottom - Chart.TOP - 16, 2 * Chart.LEAST_HEIGHT);
    scale.drawBeside(chart, new Box(0, Chart.TOP, chart.width() - ColorScale.BAR_SPACE, height));
    List<Spec> data = new ArrayList<>();
    for (int i = 0; i < nodes.size(); i++) {
      data.add(drawNode(chart, i, scale));
    }
    var whole = new Box(0, 0, chart.width(), bottom);
    new Plot(chart, whole, Axis.hidden(0, whole.width()), Axis.hidden(0, whole.height()).downward())
        .series("graph", Colors.GREY, data)
        .set("coordinateSystem", "cartesian2d")
        .set("symbolSize", 2 * RADIUS)
        .set("edgeSymbol", List.of("none", "arrow"))
        .set("edgeSymbolSize", 10)
        .set("links", edges.stream().filter(edge -> edge.from != edge.to).map(this::link).toList());

    return chart;
  }

  /** Singles out a node. */
  public void ring(Chart chart, int node, String color) {
    chart
        .disc(place(node).centerX(), place(node).centerY(), RADIUS + 1, Chart.FRONT)
        .set("style", Spec.of("fill", "none").set("stroke", color).set("lineWidth", 5));
  }

  private Box place(int node) {
    return new Box(
        box.x() + layout.x(node) - RADIUS,
        box.y() + layout.y(node) - RADIUS,
        2 * RADIUS,
        2 * RADIUS);
  }

  private Spec drawNode(Chart chart, int index, ColorScale scale) {
    Node node = nodes.get(index);
    Box place = place(index);
    boolean known = Double.isFinite(node.value);
    int color = known ? scale.color(node.value) : Colors.WALL;
    chart
        .text(
            place.centerX(),
            place.centerY(),
            known ? scale.range().label(node.value) : "",
            Colors.textOn(color))
        .set("style.fontSize", 11);
    List<Double> taken = new ArrayList<>();
    for (Edge edge : edges) {
      if ((edge.from == index) != (edge.to == index)) {
        taken.add(layout.direction(index, edge.from + edge.to - index));
      }
    }
    for (Edge edge : edges) {
      if (edge.from == index && edge.to == index) {
        taken.add(freestDirection(taken, -Math.PI / 2));
        drawLoop(chart, edge, taken.getLast());
      }
    }
    drawName(chart, index, freestDirection(taken, Math.PI / 2));
    return Plot.datum(new Plot.Point(place.centerX(), place.centerY(), node.tip))
        .set("itemStyle.color", Colors.hex(color));
  }

  private Spec link(Edge edge) {
    boolean twoWay = edges.stream().anyMatch(back -> back.from == edge.to && back.to == edge.from);
    return Spec.of("source", edge.from)
        .set("target", edge.to)
        .set("tip", edge.tip)
        .set("lineStyle.curveness", twoWay ? 0.15 : 0)
        .set("lineStyle.type", edge.certain ? "solid" : "dashed");
  }

  /**
   * Of the eight compass points, the nearest to the preferred that is clear, or else the clearest.
   */
  private static double freestDirection(List<Double> taken, double preferred) {
    double best = preferred;
    double most = 0;
    for (int turn : new int[] {0, 4, 1, -1, 2, -2, 3, -3}) {
      double angle = preferred + turn * Math.PI / 4;
      double room = Math.PI / 3;
      for (double other : taken) {
        room = Math.min(room, Math.abs(Math.IEEEremainder(angle - other, 2 * Math.PI)));
      }
      if (room > most) {
        best = angle;
        most = room;
      }
    }
    return best;
  }

  /** The node's box, moved in a direction. */
  private Box beside(int node, double angle, double distance) {
    return place(node).moved(distance * StrictMath.cos(angle), distance * StrictMath.sin(angle));
  }

  private void drawName(Chart chart, int node, double angle) {
    double across = StrictMath.cos(angle);
    boolean upright = Math.abs(across) < 0.5;
    Box at = beside(node, angle, RADIUS + (upright ? 11 : 5));
    chart
        .text(at.centerX(), at.centerY(), Labels.name(nodes.get(node).name), Colors.INK)
        .set("style.align", upright ? "center" : across > 0 ? "left" : "right");
  }

  /** ECharts draws no edge from a node to itself. */
  private void drawLoop(Chart chart, Edge loop, double angle) {
    Box at = beside(loop.from, angle, RADIUS + 5);
    chart
        .disc(at.centerX(), at.centerY(), 11, Chart.BACK)
        .set("style", Spec.of("fill", "none").set("stroke", "#666666").set("lineWidth", 1.4))
        .set("style.lineDash", loop.certain ? "solid" : "dashed");
  }
}
