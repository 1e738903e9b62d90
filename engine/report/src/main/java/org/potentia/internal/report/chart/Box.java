package org.potentia.internal.report.chart;

/** A rectangle of a chart, in pixels from its top left. */
public record Box(double x, double y, double width, double height) {
  public double right() {
    return x + width;
  }

  public double bottom() {
    return y + height;
  }

  public double centerX() {
    return x + width / 2;
  }

  public double centerY() {
    return y + height / 2;
  }

  public Box moved(double right, double down) {
    return new Box(x + right, y + down, width, height);
  }

  Spec spec() {
    return Spec.of("x", x).set("y", y).set("width", width).set("height", height);
  }
}
