package org.potentia.internal.lanes;

import java.util.function.IntToDoubleFunction;

/**
 * A function of a 32-bit draw, made of so few polynomials that vectors can pick their coefficients
 * by permutation. A gather from a larger table takes five times as long.
 *
 * <p>The draw's {@link #distance} from the nearer end of its range is (1.5 + t) × 2^(30 - octave),
 * with |t| ≤ ½. Each end has a polynomial in t for each of its first {@link #OCTAVES} octaves. They
 * are evaluated in floats, without fused operations, so that every processor gives the same bits.
 */
public sealed class OctaveCurve permits VectorOctaveCurve {
  public static final int OCTAVES = 16;
  public static final int TERMS = 9;

  /** The largest int that a float holds. */
  static final int FARTHEST = Integer.MAX_VALUE - 127;

  static final int FRACTION_BITS = 23;
  static final int FRACTION_MASK = (1 << FRACTION_BITS) - 1;
  static final int FIRST_EXPONENT = Float.MAX_EXPONENT + 30;
  static final int ONE = Float.floatToRawIntBits(1);

  final float upperOffset;
  private final float[][][] polynomials;
  private final IntToDoubleFunction tails;

  OctaveCurve(float[][][] polynomials, float upperOffset, IntToDoubleFunction tails) {
    this.polynomials = polynomials;
    this.upperOffset = upperOffset;
    this.tails = tails;
  }

  /**
   * Makes a curve, which any thread may use.
   *
   * @param polynomials by end (lower, upper), octave and power of t
   * @param upperOffset added in doubles at the upper end, so that values near it keep their digits
   * @param tails the function for draws past the last octave
   */
  public static OctaveCurve of(
      float[][][] polynomials, float upperOffset, IntToDoubleFunction tails) {
    return VectorSupport.BITS == 0
        ? new OctaveCurve(polynomials, upperOffset, tails)
        : VectorOctaveCurve.create(polynomials, upperOffset, tails);
  }

  /** How many unsigned numbers lie between the draw and the nearer end. */
  static int distance(int draw) {
    return draw ^ (draw >> 31);
  }

  /** The value at one draw. */
  public final double get(int draw) {
    int raw = Float.floatToRawIntBits((float) Math.min(distance(draw), FARTHEST));
    int octave = FIRST_EXPONENT - (raw >>> FRACTION_BITS);
    if (octave >= OCTAVES) {
      return tails.applyAsDouble(draw);
    }
    float t = Float.intBitsToFloat((raw & FRACTION_MASK) | ONE) - 1.5f;
    int end = draw >>> 31;
    float[] coefficients = polynomials[end][octave];
    float value = coefficients[TERMS - 1];
    for (int power = TERMS - 2; power >= 0; power--) {
      value = value * t + coefficients[power];
    }
    return (double) value + (double) (end * upperOffset);
  }

  /** Sets the first {@code count} values from as many draws. */
  public void apply(int[] draws, int count, double[] values) {
    applyEach(draws, 0, count, values);
  }

  final void applyEach(int[] draws, int from, int to, double[] values) {
    for (int i = from; i < to; i++) {
      values[i] = get(draws[i]);
    }
  }
}
