package org.potentia.internal.report.chart;

import java.util.Base64;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.apache.commons.lang3.math.NumberUtils;

/**
 * Arrays as the page's {@code data.js} reads them. They are most of a page's size, so only the
 * digits that are shown are kept.
 */
public final class Packed {
  private static final int USUAL_DECIMALS = 6;
  private static final int MOST_DECIMALS = 300;
  private static final double[] POWERS_OF_TEN =
      IntStream.rangeClosed(-MOST_DECIMALS, MOST_DECIMALS)
          .mapToDouble(n -> StrictMath.pow(10, n))
          .toArray();

  private Packed() {}

  public static Map<String, Object> wholes(IntStream numbers) {
    return wholes(numbers.asLongStream().toArray());
  }

  /**
   * Each number's excess over the least. All the lowest bytes come first, then the next, and so on,
   * since bytes of one rank are alike and compress well.
   */
  private static Map<String, Object> wholes(long[] numbers) {
    long least = numbers.length == 0 ? 0 : NumberUtils.min(numbers);
    long span = numbers.length == 0 ? 0 : NumberUtils.max(numbers) - least;
    int bits = Long.SIZE - Long.numberOfLeadingZeros(span);
    byte[] bytes = new byte[Math.ceilDiv(bits, Byte.SIZE) * numbers.length];
    for (int i = 0; i < numbers.length; i++) {
      long excess = numbers[i] - least;
      for (int at = i; at < bytes.length; at += numbers.length) {
        bytes[at] = (byte) excess;
        excess >>= Byte.SIZE;
      }
    }
    return Spec.of("length", numbers.length)
        .set("least", least)
        .set("bytes", Base64.getEncoder().encodeToString(bytes));
  }

  /**
   * Numbers to six decimals, or as near to that as leaves each from 4 to 15 digits.
   *
   * @param rounding to a whole number, such as {@code Math::floor} for the low end of an interval
   */
  public static Map<String, Object> numbers(double[] numbers, DoubleUnaryOperator rounding) {
    long[] units = new long[numbers.length];
    long[] decimals = new long[numbers.length];
    long[] known = new long[numbers.length];
    for (int i = 0; i < numbers.length; i++) {
      if (Double.isFinite(numbers[i])) {
        int count = decimals(Math.abs(numbers[i]));
        double scaled = numbers[i] * POWERS_OF_TEN[MOST_DECIMALS + count];
        double nearest = Math.rint(scaled);
        // The product's own rounding must not make 0.3 into 0.299999.
        units[i] =
            (long)
                (Math.abs(scaled - nearest) <= Math.ulp(scaled)
                    ? nearest
                    : rounding.applyAsDouble(scaled));
        decimals[i] = count;
        known[i] = 1;
      }
    }
    return Spec.of("units", wholes(units))
        .set("decimals", wholes(decimals))
        .set("known", wholes(known));
  }

  private static int decimals(double size) {
    if (size < 1e-290 || (size >= 1e-3 && size < 1e9)) {
      return USUAL_DECIMALS;
    }
    int exponent = (int) Math.floor(StrictMath.log10(size));
    return Math.clamp(USUAL_DECIMALS, 3 - exponent, 14 - exponent);
  }
}
