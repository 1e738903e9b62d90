package org.potentia.internal.report.chart;

import java.util.List;

/** One axis of a {@link Plot}. Each refinement changes the axis and returns it. */
public final class Axis {
  private final Spec spec;

  private Axis(String type, String title) {
    spec = Spec.of("type", type).set("name", title);
  }

  /** Numbers, over a round range that holds the data. */
  public static Axis of(String title) {
    return new Axis("value", title).with("scale", true);
  }

  /** Numbers from zero. */
  public static Axis counting(String title) {
    return new Axis("value", title);
  }

  /** A place for each label; the marks on it are placed by index. */
  public static Axis listing(String title, List<String> labels) {
    return new Axis("category", title).with("data", labels).with("axisLabel.interval", 0);
  }

  static Axis hidden(double low, double high) {
    return of("").between(low, high).with("show", false);
  }

  /** Ends exactly here. An end is labelled only if it is a whole number. */
  public Axis between(double low, double high) {
    return with("min", low)
        .with("max", high)
        .with("axisLabel.showMinLabel", low == Math.rint(low))
        .with("axisLabel.showMaxLabel", high == Math.rint(high));
  }

  /** Runs from the top down. */
  public Axis downward() {
    return with("inverse", true);
  }

  /** Has few ticks, for a small plot. */
  public Axis sparse() {
    return with("splitNumber", 4);
  }

  /** Has its title so many pixels from its line. */
  public Axis titleGap(double pixels) {
    return with("nameGap", pixels);
  }

  Axis onRight() {
    return with("position", "right")
        .with("splitNumber", 7)
        .with("axisLine.show", false)
        .with("axisTick.show", false)
        .with("splitLine.show", false);
  }

  Axis with(String path, Object value) {
    spec.set(path, value);
    return this;
  }

  Spec spec() {
    return spec;
  }
}
