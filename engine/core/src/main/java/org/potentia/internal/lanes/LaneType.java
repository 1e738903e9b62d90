package org.potentia.internal.lanes;

import java.util.List;
import java.util.Locale;

/**
 * The arithmetic of a kernel: SIMD vectors of floats or of doubles, or plain doubles. Its unit
 * roundoff is 2^-p for a significand of p bits, which is 24 in a float and 53 in a double.
 */
public enum LaneType {
  FLOAT(Float.BYTES, 0x1p-24),
  DOUBLE(Double.BYTES, 0x1p-53),
  /** One plain double at a time: the reference, and the fallback without the Vector API. */
  SCALAR(Double.BYTES, 0x1p-53);

  private final int bytes;
  private final double unitRoundoff;

  LaneType(int bytes, double unitRoundoff) {
    this.bytes = bytes;
    this.unitRoundoff = unitRoundoff;
  }

  /** The types to choose from, fastest first. The last is the most precise. */
  public static List<LaneType> candidates(boolean vectors) {
    if (!vectors || VectorSupport.BITS == 0) {
      return List.of(SCALAR);
    }
    // On x86 the compiler has no instructions for comparing vectors of just two doubles.
    return List.of(FLOAT, VectorSupport.FUSED ? DOUBLE : SCALAR);
  }

  /** The fastest type of doubles for rows of this width. */
  public static LaneType precise(int width) {
    LaneType precise = candidates(width > 1).getLast();
    return precise.lanes() <= width ? precise : SCALAR;
  }

  /** The numbers in one vector. */
  public int lanes() {
    return this == SCALAR ? 1 : VectorSupport.BITS / (Byte.SIZE * bytes);
  }

  /** The size of one number. */
  public int bytes() {
    return bytes;
  }

  /** A slot's offset in bytes, as an unsigned number. {@link LaneArray} keeps those in range. */
  public int address(int slot) {
    return slot * lanes() * bytes;
  }

  /** Two addresses in one number, which a kernel reads in one load. */
  public static long pack(int low, int high) {
    return Integer.toUnsignedLong(low) | (long) high << Integer.SIZE;
  }

  /**
   * The u of the error bounds: the largest relative error of one operation. A multiply-add counts
   * as one, so u doubles where that rounds twice.
   */
  public double roundoff() {
    return this != SCALAR && VectorSupport.FUSED ? unitRoundoff : 2 * unitRoundoff;
  }

  /** Such as {@code float-512}. Results repeat bit for bit only on kernels of one name. */
  public String kernelName() {
    return this == SCALAR ? "scalar" : name().toLowerCase(Locale.ROOT) + "-" + VectorSupport.BITS;
  }
}
