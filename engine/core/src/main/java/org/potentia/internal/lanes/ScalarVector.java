package org.potentia.internal.lanes;

/** A plain double with a vector's method names, so that kernels run without the Vector API. */
public record ScalarVector(double value) {
  public ScalarVector add(ScalarVector other) {
    return new ScalarVector(value + other.value);
  }

  public ScalarVector sub(ScalarVector other) {
    return new ScalarVector(value - other.value);
  }

  public ScalarVector mul(ScalarVector other) {
    return new ScalarVector(value * other.value);
  }

  public ScalarVector div(ScalarVector other) {
    return new ScalarVector(value / other.value);
  }

  public ScalarVector abs() {
    return new ScalarVector(Math.abs(value));
  }

  public ScalarVector neg() {
    return new ScalarVector(-value);
  }
}
