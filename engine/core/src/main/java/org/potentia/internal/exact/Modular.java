package org.potentia.internal.exact;

import java.math.BigInteger;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Fractions modulo a prime of 61 bits. Nothing is rounded there, so two sums have the same residue
 * if they are equal, and almost never otherwise. That tells a tie from a difference of 1e-400,
 * though not which side is ahead.
 */
public final class Modular implements Arithmetic<Long> {
  public static final Modular RESIDUES = new Modular();

  /** Arbitrary. Values that agree at this discount agree at all, as two polynomials would. */
  public static final long SOME_DISCOUNT = 0x0B7E151628AED2A7L;

  private static final long EXCESS = 2373;

  /** A safe prime, so no small number's powers repeat. Modulo 2^61 - 1, 2^-61 would equal 1. */
  static final long PRIME = (1L << 61) - EXCESS;

  private static final BigInteger MODULUS = BigInteger.valueOf(PRIME);
  private static final long LOW_BITS = (1L << 61) - 1;

  private Modular() {}

  @Override
  public Long zero() {
    return 0L;
  }

  @Override
  public Long one() {
    return 1L;
  }

  @Override
  public Long of(BigFraction value) {
    return product(residue(value.getNumerator()), inverse(residue(value.getDenominator())));
  }

  @Override
  public Long of(BigFloat value) {
    long base = value.exponent() < 0 ? (PRIME + 1) / 2 : 2;
    return product(residue(value.mantissa()), power(base, Math.abs(value.exponent())));
  }

  @Override
  public Long add(Long a, Long b) {
    return sum(a, b);
  }

  @Override
  public Long subtract(Long a, Long b) {
    return difference(a, b);
  }

  @Override
  public Long multiply(Long a, Long b) {
    return product(a, b);
  }

  @Override
  public Long addProduct(Long sum, Long a, Long b) {
    return sum(sum, product(a, b));
  }

  /** By Euclid's algorithm. That of 0 is 0. */
  @Override
  public Long inverse(Long a) {
    long inverse = 0;
    for (long rest = PRIME, next = a, factor = 1; next != 0; ) {
      long quotient = rest / next;
      long remainder = rest - quotient * next;
      long nextFactor = inverse - quotient * factor;
      rest = next;
      inverse = factor;
      next = remainder;
      factor = nextFactor;
    }
    return difference(inverse, 0);
  }

  @Override
  public NumberArray<Long> zeros(int length) {
    return new Unboxed(length);
  }

  @Override
  public Long[] array(int length) {
    return new Long[length];
  }

  private static long residue(BigInteger value) {
    return value.bitLength() < Long.SIZE
        ? Math.floorMod(value.longValue(), PRIME)
        : value.mod(MODULUS).longValue();
  }

  /** Of two numbers whose sum is below twice the prime. */
  public static long sum(long a, long b) {
    return difference(a + b, PRIME);
  }

  /** Also reduces a number below twice the prime, if b is the prime. */
  private static long difference(long a, long b) {
    return a - b + (((a - b) >> 63) & PRIME);
  }

  /** Folds the product's high bits down twice, since 2^61 is {@link #EXCESS}. */
  public static long product(long a, long b) {
    long high = highBits(a, b);
    long sum =
        ((a * b) & LOW_BITS) + ((high * EXCESS) & LOW_BITS) + highBits(high, EXCESS) * EXCESS;
    return difference((sum & LOW_BITS) + (sum >>> 61) * EXCESS, PRIME);
  }

  private static long highBits(long a, long b) {
    return Math.multiplyHigh(a, b) << 3 | (a * b) >>> 61;
  }

  private static long power(long base, long exponent) {
    long result = 1;
    for (; exponent > 0; exponent /= 2, base = product(base, base)) {
      result = exponent % 2 == 1 ? product(result, base) : result;
    }
    return result;
  }

  private static final class Unboxed implements NumberArray<Long> {
    private final long[] values;

    Unboxed(int length) {
      values = new long[length];
    }

    @Override
    public Long get(int index) {
      return values[index];
    }

    @Override
    public void set(int index, Long value) {
      values[index] = value;
    }

    @Override
    public void addMultiple(Long factor, int[] columns, NumberArray<Long> weights, int from) {
      long multiple = factor;
      long[] row = ((Unboxed) weights).values;
      for (int i = from; i < columns.length; i++) {
        values[columns[i]] = sum(values[columns[i]], product(multiple, row[i]));
      }
    }
  }
}
