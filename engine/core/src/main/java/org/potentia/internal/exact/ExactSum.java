package org.potentia.internal.exact;

import it.unimi.dsi.fastutil.doubles.DoubleArrays;

/**
 * A sum of doubles without rounding, kept as a floating-point expansion (Shewchuk, 1997): a few
 * doubles whose digits do not overlap. Only underflow loses anything. No term may overflow.
 */
public final class ExactSum {
  /** Ascending in size. */
  private double[] parts = new double[4];

  private int size;

  public void clear() {
    size = 0;
  }

  public void add(double term) {
    if (term == 0) {
      return;
    }
    double carry = term;
    int kept = 0;
    for (int i = 0; i < size; i++) {
      double sum = carry + parts[i];
      double lost = lost(carry, parts[i], sum);
      parts[kept] = lost;
      kept += lost == 0 ? 0 : 1;
      carry = sum;
    }
    if (kept == parts.length) {
      parts = DoubleArrays.grow(parts, kept + 1);
    }
    parts[kept] = carry;
    size = carry == 0 ? kept : kept + 1;
  }

  /** Adds weight × (a - b). */
  public void addDifference(double weight, double a, double b) {
    double difference = a - b;
    addProduct(weight, difference);
    addProduct(weight, lost(a, -b, difference));
  }

  public void addProduct(double a, double b) {
    double product = a * b;
    add(product);
    add(Math.fma(a, b, -product));
  }

  /** Within a few roundoffs, relatively. */
  public double doubleValue() {
    double sum = 0;
    for (int i = 0; i < size; i++) {
      sum += parts[i];
    }
    return sum;
  }

  /** What rounding took from a + b (Knuth's two-sum). */
  private static double lost(double a, double b, double sum) {
    double share = sum - a;
    return (a - (sum - share)) + (b - share);
  }
}
