package org.potentia.internal.report.chart;

import java.util.List;
import java.util.stream.DoubleStream;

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

  private static List<Double> rounded(double... coordinates) {
    return DoubleStream.of(coordinates).mapToObj(value -> Math.round(value * 10) / 10.0).toList();
  }
}
