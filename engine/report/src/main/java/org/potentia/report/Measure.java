package org.potentia.report;

import org.potentia.report.chart.Axis;

/** An estimated quantity: its title, its figures' name, and its columns in a table of results. */
record Measure(String title, String name, String column, String low, String high) {
  static final Measure POWER = of("POWER", "power");
  static final Measure POWER_H = of("POWER of H", "power_h");
  static final Measure POWER_A = of("POWER of A", "power_a");
  static final Measure ALIGNMENT = of("Alignment", "alignment");
  static final Measure OPTIMALITY =
      new Measure("Optimality probability", "optimality", "optimality_probability", "low", "high");

  Axis axis() {
    return equals(OPTIMALITY) ? Axis.of(title).between(0, 1) : Axis.of(title);
  }

  private static Measure of(String title, String column) {
    return new Measure(title, column.replace('_', '-'), column, column + "_low", column + "_high");
  }
}
