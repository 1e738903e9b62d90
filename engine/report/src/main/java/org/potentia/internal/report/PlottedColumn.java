package org.potentia.internal.report;

import org.potentia.internal.report.chart.Axis;

/** An estimated quantity: its title, its figures' name, and its columns in a table of results. */
public record PlottedColumn(String title, String name, String column, String low, String high) {
  public static final PlottedColumn POWER = of("POWER", "power");
  public static final PlottedColumn POWER_H = of("POWER of H", "power_h");
  static final PlottedColumn POWER_A = of("POWER of A", "power_a");
  static final PlottedColumn ALIGNMENT = of("Alignment", "alignment");
  static final PlottedColumn OPTIMALITY =
      new PlottedColumn(
          "Optimality probability", "optimality", "optimality_probability", "low", "high");

  Axis axis() {
    return equals(OPTIMALITY) ? Axis.of(title).between(0, 1) : Axis.of(title);
  }

  private static PlottedColumn of(String title, String column) {
    return new PlottedColumn(
        title, column.replace('_', '-'), column, column + "_low", column + "_high");
  }
}
