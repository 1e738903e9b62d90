package org.potentia.internal.exact;

import it.unimi.dsi.fastutil.ints.Int2ObjectAVLTreeMap;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.StringJoiner;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/**
 * An immutable sparse vector of fractions, such as a belief. It stores its non-zero entries, by
 * ascending index, so equal vectors are {@link #equals equal} and can be keys.
 */
public final class RationalVector {
  public static final RationalVector ZERO = new RationalVector(new int[0], new BigFraction[0]);

  private final int[] indices;
  private final BigFraction[] values;
  private final int hash;

  private RationalVector(int[] indices, BigFraction[] values) {
    this.indices = indices;
    this.values = values;
    this.hash = 31 * Arrays.hashCode(indices) + Arrays.hashCode(values);
  }

  public static RationalVector unit(int index) {
    return new RationalVector(new int[] {index}, new BigFraction[] {BigFraction.ONE});
  }

  public static Builder builder() {
    return new Builder();
  }

  /** The number of non-zero entries. */
  public int size() {
    return indices.length;
  }

  /** Where the k-th non-zero entry stands. */
  public int index(int k) {
    return indices[k];
  }

  /** The k-th non-zero entry. */
  public BigFraction value(int k) {
    return values[k];
  }

  /** The entry at an index, which may be zero. */
  public BigFraction get(int index) {
    int k = Arrays.binarySearch(indices, index);
    return k < 0 ? BigFraction.ZERO : values[k];
  }

  /** The indices of the non-zero entries, ascending. */
  public int[] support() {
    return indices.clone();
  }

  /** Whether this vector is zero wherever the other is. */
  boolean isWithin(RationalVector other) {
    for (int index : indices) {
      if (Arrays.binarySearch(other.indices, index) < 0) {
        return false;
      }
    }
    return true;
  }

  /** The least positive number whose product with every entry is whole. */
  public BigInteger commonDenominator() {
    return Arrays.stream(values)
        .map(BigFraction::getDenominator)
        .reduce(BigInteger.ONE, Rationals::lcm);
  }

  public BigFraction sum() {
    return Arrays.stream(values).reduce(BigFraction.ZERO, BigFraction::add);
  }

  public BigFraction dot(RationalVector other) {
    return dot(Fractions.FRACTIONS, other::get);
  }

  public <T> T dot(Arithmetic<T> numbers, IntFunction<T> other) {
    T sum = numbers.zero();
    for (int k = 0; k < indices.length; k++) {
      sum = numbers.addProduct(sum, numbers.of(values[k]), other.apply(indices[k]));
    }
    return sum;
  }

  public RationalVector times(BigFraction factor) {
    return factor.equals(BigFraction.ONE) ? this : builder().add(this, factor).build();
  }

  /** This vector plus a multiple of another. */
  public RationalVector plus(RationalVector other, BigFraction factor) {
    return builder().add(this, BigFraction.ONE).add(other, factor).build();
  }

  public RationalVector minus(RationalVector other) {
    return plus(other, BigFraction.of(-1));
  }

  /** The multiple of this vector that sums to 1. */
  public RationalVector normalized() {
    return times(sum().reciprocal());
  }

  /** Moves entry i to {@code destination(i)}. Entries that meet add up. */
  public RationalVector moved(IntUnaryOperator destination) {
    Builder moved = builder();
    for (int k = 0; k < indices.length; k++) {
      moved.add(destination.applyAsInt(indices[k]), values[k]);
    }
    return moved.build();
  }

  /** The nearest doubles to the non-zero entries. */
  public double[] roundedValues() {
    return Arrays.stream(values).mapToDouble(BigFraction::doubleValue).toArray();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof RationalVector that
        && hash == that.hash
        && Arrays.equals(indices, that.indices)
        && Arrays.equals(values, that.values);
  }

  @Override
  public int hashCode() {
    return hash;
  }

  @Override
  public String toString() {
    var text = new StringJoiner(", ", "{", "}");
    for (int k = 0; k < indices.length; k++) {
      text.add(indices[k] + ": " + Rationals.text(values[k]));
    }
    return text.toString();
  }

  /** Sums terms in any order. */
  public static final class Builder {
    private final Int2ObjectAVLTreeMap<BigFraction> entries = new Int2ObjectAVLTreeMap<>();

    private Builder() {}

    public Builder add(int index, BigFraction value) {
      entries.merge(index, value, BigFraction::add);
      return this;
    }

    /** Adds a multiple of a vector. */
    public Builder add(RationalVector vector, BigFraction factor) {
      boolean once = factor.equals(BigFraction.ONE);
      for (int k = 0; k < vector.size(); k++) {
        add(vector.index(k), once ? vector.value(k) : vector.value(k).multiply(factor));
      }
      return this;
    }

    public RationalVector build() {
      entries.values().removeIf(BigFraction::isZero);
      return new RationalVector(
          entries.keySet().toIntArray(), entries.values().toArray(new BigFraction[0]));
    }
  }
}
