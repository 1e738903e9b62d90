package org.potentia.internal.report.chart;

import java.math.RoundingMode;
import java.util.Map;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;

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

  /**
   * Each number's excess over the least. All the lowest bytes come first, then the next, and so on,
   * since bytes of one rank are alike and compress well.
   */
  public static Map<String, Object> wholes(int length, IntToLongFunction number) {
    long least = length == 0 ? 0 : number.applyAsLong(0);
    long most = least;
    for (int i = 1; i < length; i++) {
      long whole = number.applyAsLong(i);
      least = whole < least ? whole : least;
      most = whole > most ? whole : most;
    }
    int bits = Long.SIZE - Long.numberOfLeadingZeros(most - least);
    byte[] bytes = new byte[Math.ceilDiv(bits, Byte.SIZE) * length];
    for (int i = 0; i < length && bits > 0; i++) {
      long excess = number.applyAsLong(i) - least;
      for (int at = i; at < bytes.length; at += length) {
        bytes[at] = (byte) excess;
        excess >>= Byte.SIZE;
      }
    }
    return Spec.of("length", length).set("least", least).set("bytes", bytes);
  }

  /** Numbers to six decimals, or as near to that as leaves each from 4 to 15 digits. */
  public static Map<String, Object> numbers(double[] numbers, RoundingMode mode) {
    long[] units = new long[numbers.length];
    short[] decimals = new short[numbers.length];
    for (int i = 0; i < numbers.length; i++) {
      if (Double.isFinite(numbers[i])) {
        decimals[i] = (short) decimals(Math.abs(numbers[i]));
        units[i] = whole(numbers[i] * POWERS_OF_TEN[MOST_DECIMALS + decimals[i]], mode);
      }
    }
    return Spec.of("units", wholes(units.length, i -> units[i]))
        .set("decimals", wholes(units.length, i -> decimals[i]))
        .set("known", wholes(units.length, i -> Double.isFinite(numbers[i]) ? 1 : 0));
  }

  private static long whole(double scaled, RoundingMode mode) {
    long nearest = Math.round(scaled);
    double excess = scaled - (double) nearest;
    // The product's own rounding must not make 0.3 into 0.299999.
    double doubt = 0x1p-52 * Math.abs(scaled);
    if (mode == RoundingMode.FLOOR && excess < -doubt) {
      return nearest - 1;
    }
    return mode == RoundingMode.CEILING && excess > doubt ? nearest + 1 : nearest;
  }

  private static int decimals(double size) {
    if (size < 1e-290 || (size >= 1e-3 && size < 1e9)) {
      return USUAL_DECIMALS;
    }
    int exponent = (int) Math.floor(StrictMath.log10(size));
    return Math.clamp(USUAL_DECIMALS, 3 - exponent, 14 - exponent);
  }
}
