package org.potentia.internal.report.chart;

import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Shapes within a cell, as lists of x, y, x, y, …. */
final class Glyphs {
  private Glyphs() {}

  /** See {@link CellMap#arrows}. */
  static List<Double> arrow(Box cell, int down, int right, double share) {
    double reach = cell.width() / 2 * Math.sqrt(share);
    if (down == 0 && right == 0) {
      return square(cell, 0.56 * reach);
    }
    double norm = StrictMath.hypot(down, right);
    double dx = right / norm;
    double dy = down / norm;
    double baseX = cell.centerX() + dx * 0.17 * cell.width();
    double baseY = cell.centerY() + dy * 0.17 * cell.width();
    double length = 0.64 * reach;
    double side = 0.3 * reach;
    return rounded(
        baseX + dx * length,
        baseY + dy * length,
        baseX - dy * side,
        baseY + dx * side,
        baseX + dy * side,
        baseY - dx * side);
  }

  static List<Double> square(Box cell, double side) {
    double left = cell.centerX() - side / 2;
    double top = cell.centerY() - side / 2;
    return rounded(left, top, left + side, top, left + side, top + side, left, top + side);
  }

  /** An X from corner to corner, as one outline. */
  static List<Double> cross(Box cell) {
    double near = 0.1 * cell.width();
    double far = cell.width() - near;
    double mid = cell.width() / 2;
    double half = Math.clamp(cell.width() / 40, 0.8, 1.6);
    return moved(
        rounded(
            near + half,
            near,
            mid,
            mid - half,
            far - half,
            near,
            far,
            near + half,
            mid + half,
            mid,
            far,
            far - half,
            far - half,
            far,
            mid,
            mid + half,
            near + half,
            far,
            near,
            far - half,
            mid - half,
            mid,
            near,
            near + half),
        cell);
  }

  /** A triangle in the cell's lower right corner, or over the whole of a small cell. */
  static List<Double> pointer(Box cell, boolean up) {
    double radius = Math.clamp(cell.width() / 7, 6, 8);
    double inset = cell.width() < 4 * radius ? cell.width() / 2 : radius + 1.5;
    return regular(
        cell.right() - inset, cell.bottom() - inset + (up ? 2 : -1), radius, 3, up ? 0 : 0.5);
  }

  /** A regular polygon, whose first corner is turned from the top by a share of a side. */
  static List<Double> regular(double x, double y, double radius, int corners, double turn) {
    double[] points = new double[2 * corners];
    for (int i = 0; i < corners; i++) {
      double angle = 2 * Math.PI * (i + turn) / corners;
      points[2 * i] = x + radius * StrictMath.sin(angle);
      points[2 * i + 1] = y - radius * StrictMath.cos(angle);
    }
    return rounded(points);
  }

  /** A shape whose origin was (0, 0), with it at the cell's corner. */
  static List<Double> moved(List<Double> shape, Box cell) {
    return rounded(
        IntStream.range(0, shape.size())
            .mapToDouble(i -> shape.get(i) + (i % 2 == 0 ? cell.x() : cell.y()))
            .toArray());
  }

  private static List<Double> rounded(double... coordinates) {
    return DoubleStream.of(coordinates).mapToObj(value -> Math.round(value * 10) / 10.0).toList();
  }
}
