package org.potentia.internal.report.chart;

import java.util.Arrays;
import java.util.List;

/**
 * Places a graph's nodes so that distances on the page follow those along its edges, by stress
 * majorization (Gansner, Koren and North, 2004). ECharts' own force layout cannot be told a size.
 */
final class GraphLayout {
  private static final int EDGE_LENGTH = 135;
  private static final int LONGEST_SIDE = 1300;
  private static final int ROUNDS = 300;

  private final double[][] hops;
  private final double[] x;
  private final double[] y;

  GraphLayout(int count, List<Network.Edge> edges) {
    hops = hops(count, edges);
    // Starting in layers from the first node makes most models read from left to right.
    x = hops[0].clone();
    y = new double[count];
    Arrays.setAll(y, node -> StrictMath.sin(2.0 * node));
    for (int round = 0; round < ROUNDS && count > 1; round++) {
      for (int node = 0; node < count; node++) {
        relax(node);
      }
    }
    layFlat();
    fit();
  }

  /**
   * Distances whichever way the edges point. Separate parts lie as far apart as the graph is wide.
   */
  private static double[][] hops(int count, List<Network.Edge> edges) {
    double[][] hops = new double[count][count];
    for (int node = 0; node < count; node++) {
      Arrays.fill(hops[node], count);
      hops[node][node] = 0;
    }
    for (Network.Edge edge : edges) {
      hops[edge.from()][edge.to()] =
          hops[edge.to()][edge.from()] = edge.from() == edge.to() ? 0 : 1;
    }
    for (int via = 0; via < count; via++) {
      for (double[] from : hops) {
        for (int to = 0; to < count; to++) {
          from[to] = Math.min(from[to], from[via] + hops[via][to]);
        }
      }
    }
    double apart =
        1
            + Arrays.stream(hops)
                .flatMapToDouble(Arrays::stream)
                .filter(h -> h < count)
                .max()
                .orElse(0);
    Arrays.stream(hops).forEach(from -> Arrays.setAll(from, to -> Math.min(from[to], apart)));
    return hops;
  }

  /** Moves a node to the weighted mean of where each other node would have it. */
  private void relax(int node) {
    double sumX = 0;
    double sumY = 0;
    double total = 0;
    for (int other = 0; other < x.length; other++) {
      if (other != node) {
        double wanted = hops[node][other];
        double stretch = wanted / Math.max(distance(node, other), 1e-9);
        double weight = 1 / (wanted * wanted);
        sumX += weight * (x[other] + stretch * (x[node] - x[other]));
        sumY += weight * (y[other] + stretch * (y[node] - y[other]));
        total += weight;
      }
    }
    x[node] = sumX / total;
    y[node] = sumY / total;
  }

  private double distance(int node, int other) {
    return StrictMath.hypot(x[node] - x[other], y[node] - y[other]);
  }

  /** Turns the drawing so that its principal axis is level. */
  private void layFlat() {
    double meanX = Arrays.stream(x).average().orElseThrow();
    double meanY = Arrays.stream(y).average().orElseThrow();
    double across = 0;
    double along = 0;
    for (int node = 0; node < x.length; node++) {
      x[node] -= meanX;
      y[node] -= meanY;
      across += 2 * x[node] * y[node];
      along += x[node] * x[node] - y[node] * y[node];
    }
    double angle = StrictMath.atan2(across, along) / 2;
    for (int node = 0; node < x.length; node++) {
      double level = x[node] * StrictMath.cos(angle) + y[node] * StrictMath.sin(angle);
      y[node] = y[node] * StrictMath.cos(angle) - x[node] * StrictMath.sin(angle);
      x[node] = level;
    }
  }

  /** Turns hops into pixels from the top left, with more for a dense graph, which packs tightly. */
  private void fit() {
    double nearest = 1;
    for (int node = 0; node < x.length; node++) {
      for (int other = 0; other < node; other++) {
        nearest = Math.min(nearest, distance(node, other));
      }
    }
    double left = Arrays.stream(x).min().orElseThrow();
    double top = Arrays.stream(y).min().orElseThrow();
    double scale =
        Math.min(EDGE_LENGTH / Math.max(nearest * 1.3, 0.4), LONGEST_SIDE / (width() - left));
    Arrays.setAll(x, node -> (double) Math.round((x[node] - left) * scale));
    Arrays.setAll(y, node -> (double) Math.round((y[node] - top) * scale));
  }

  /** The angle at which one node sees another. */
  double direction(int from, int to) {
    return StrictMath.atan2(y[to] - y[from], x[to] - x[from]);
  }

  double x(int node) {
    return x[node];
  }

  double y(int node) {
    return y[node];
  }

  double width() {
    return Arrays.stream(x).max().orElseThrow();
  }

  double height() {
    return Arrays.stream(y).max().orElseThrow();
  }
}
