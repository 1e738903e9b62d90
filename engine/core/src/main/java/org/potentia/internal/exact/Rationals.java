package org.potentia.internal.exact;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import org.apache.commons.numbers.fraction.BigFraction;
import org.potentia.model.Mdp;

/** Recovers the fractions that doubles stand for. */
public final class Rationals {
  /** Room for the rounding of a few sums and a rescaling, as readers and grids make them. */
  private static final int ULPS = 8;

  /** Two decimals of this many digits are much more than {@link #ULPS} apart. */
  private static final MathContext TYPED = new MathContext(14);

  /** Models and discrete rewards have few distinct numbers, so a small memory serves. */
  private static final int REMEMBERED = 4096;

  private static final Map<Double, BigFraction> KNOWN = new ConcurrentHashMap<>();

  private Rationals() {}

  /**
   * The simplest fraction within a few ulps of a finite number: 0.85 is 17/20, and 1.0 / 3 is 1/3.
   * A decimal in that range wins if it takes fewer digits to write, so 0.123456789 stays as typed.
   */
  public static BigFraction of(double value) {
    if (value == (int) value) {
      return BigFraction.of((int) value);
    }
    if (value < 0) {
      return BigFraction.ZERO.subtract(of(-value));
    }
    if (KNOWN.size() > REMEMBERED) {
      KNOWN.clear();
    }
    return KNOWN.computeIfAbsent(value, Rationals::find);
  }

  /** A discount's fraction. One that is below 1 stays so, by however little. */
  public static BigFraction discount(double gamma) {
    BigFraction simple = of(gamma);
    return gamma < 1 && simple.equals(BigFraction.ONE) ? BigFraction.from(gamma) : simple;
  }

  /** By how much a double exceeds a fraction. */
  public static double excess(double value, BigFraction fraction) {
    return BigFraction.from(value).subtract(fraction).doubleValue();
  }

  private static BigFraction find(double value) {
    BigFraction centre = of(new BigDecimal(value));
    BigFraction radius = of(new BigDecimal(Math.min(ULPS * Math.ulp(value), value)));
    BigFraction low = value > ULPS * Double.MIN_VALUE ? centre.subtract(radius) : centre;
    BigFraction simplest = simplestBetween(low, centre.add(radius));
    BigDecimal decimal = new BigDecimal(value, TYPED).stripTrailingZeros();
    boolean near = of(decimal).subtract(centre).abs().compareTo(radius) <= 0;
    int digits = digits(simplest.getNumerator()) + digits(simplest.getDenominator());
    return near && decimal.precision() < digits ? of(decimal) : simplest;
  }

  /** The decimal's exact value. */
  public static BigFraction of(BigDecimal value) {
    BigInteger power = BigInteger.TEN.pow(Math.abs(value.scale()));
    return value.scale() > 0
        ? BigFraction.of(value.unscaledValue(), power)
        : BigFraction.of(value.unscaledValue().multiply(power));
  }

  /** Where a choice leads: a vector over states that sums to exactly 1. */
  public static RationalVector transitions(Mdp mdp, int choice) {
    return distribution(
        mdp.firstTransition(choice), mdp.endTransition(choice), mdp::target, mdp::probability);
  }

  /** Entries {@code from} to {@code to - 1} of a sparse row, rescaled to sum to exactly 1. */
  public static RationalVector distribution(
      int from, int to, IntUnaryOperator index, IntToDoubleFunction probability) {
    var row = RationalVector.builder();
    for (int i = from; i < to; i++) {
      row.add(index.applyAsInt(i), of(probability.applyAsDouble(i)));
    }
    return row.build().normalized();
  }

  /** The least common multiple of two numbers that are not zero. */
  public static BigInteger lcm(BigInteger a, BigInteger b) {
    return a.divide(a.gcd(b)).multiply(b).abs();
  }

  /** A fraction times a multiple of its denominator. */
  public static BigInteger wholeMultiple(BigFraction value, BigInteger multiple) {
    return multiple.divide(value.getDenominator()).multiply(value.getNumerator());
  }

  /** Such as {@code -3/4} or {@code 2}. */
  public static String text(BigFraction value) {
    BigInteger denominator = value.getDenominator().abs();
    return (value.signum() < 0 ? "-" : "")
        + value.getNumerator().abs()
        + (denominator.equals(BigInteger.ONE) ? "" : "/" + denominator);
  }

  /** Follows the continued fractions of two positive numbers for as long as they agree. */
  private static BigFraction simplestBetween(BigFraction low, BigFraction high) {
    BigFraction whole = BigFraction.of(low.getNumerator().divide(low.getDenominator()));
    if (whole.equals(low)) {
      return whole;
    }
    if (whole.add(1).compareTo(high) <= 0) {
      return whole.add(1);
    }
    return whole.add(
        simplestBetween(high.subtract(whole).reciprocal(), low.subtract(whole).reciprocal())
            .reciprocal());
  }

  private static int digits(BigInteger value) {
    return new BigDecimal(value).stripTrailingZeros().precision();
  }
}
