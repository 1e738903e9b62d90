package org.potentia.internal.exact;

import java.util.List;

/**
 * Gordan's alternative, decided exactly: either one direction has a positive product with each of
 * some vectors, or a mixture of them is zero.
 */
public sealed interface Separation {
  static Separation of(List<RationalVector> vectors) {
    return new Simplex(vectors).solve();
  }

  /** Has a positive product with every vector. */
  record Direction(RationalVector direction) implements Separation {}

  /** Weights, by the vectors' positions, that sum to 1 and make them cancel. */
  record Mixture(RationalVector weights) implements Separation {}
}
