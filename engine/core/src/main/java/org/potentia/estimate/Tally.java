package org.potentia.estimate;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * Running totals over independent blocks of samples, from which means and standard errors follow.
 *
 * <p>Totals are fixed-point integers with 62 binary places. Adding them is exact, so the order in
 * which blocks or tallies are added cannot change a bit of the result.
 */
public final class Tally implements Serializable {
  private static final int PLACES = 62;
  private static final double UNIT = 0x1p62;
  private static final double LARGEST_SUM = 0x1p28;
  private static final int COPIED_AT_ONCE = 1 << 13;

  // For each quantity, with S a block's sum and n its size: ΣS, ΣS² and ΣnS, each as two longs.
  private static final int SUM = 0;
  private static final int SQUARES = 2;
  private static final int WEIGHTED = 4;
  private static final int LONGS = 6;

  private final long[] totals;
  private long samples;
  private long squaredSizes;
  private double errorBound;

  public Tally(int quantities) {
    totals = new long[Math.multiplyExact(LONGS, quantities)];
  }

  /** The memory that a tally takes. */
  public static long bytes(int quantities) {
    return (long) Long.BYTES * LONGS * quantities;
  }

  /** Reads what {@link #writeTo} wrote, for this many quantities. */
  public static Tally readFrom(DataInput in, int quantities) throws IOException {
    var tally = new Tally(quantities);
    tally.samples = in.readLong();
    tally.squaredSizes = in.readLong();
    tally.errorBound = in.readDouble();
    var bytes = ByteBuffer.allocate(Long.BYTES * Math.min(COPIED_AT_ONCE, tally.totals.length));
    for (int at = 0; at < tally.totals.length; at += COPIED_AT_ONCE) {
      int count = Math.min(COPIED_AT_ONCE, tally.totals.length - at);
      in.readFully(bytes.array(), 0, Long.BYTES * count);
      bytes.asLongBuffer().get(tally.totals, at, count);
    }
    return tally;
  }

  /** Stored checkpoints hold these bytes, so a change here needs a new checkpoint format. */
  public void writeTo(DataOutput out) throws IOException {
    out.writeLong(samples);
    out.writeLong(squaredSizes);
    out.writeDouble(errorBound);
    var bytes = ByteBuffer.allocate(Long.BYTES * Math.min(COPIED_AT_ONCE, totals.length));
    for (int at = 0; at < totals.length; at += COPIED_AT_ONCE) {
      int count = Math.min(COPIED_AT_ONCE, totals.length - at);
      bytes.asLongBuffer().put(totals, at, count);
      out.write(bytes.array(), 0, Long.BYTES * count);
    }
  }

  public int quantities() {
    return totals.length / LONGS;
  }

  public long samples() {
    return samples;
  }

  /** The largest solver bound of any sample, in the sampler's units. */
  public double errorBound() {
    return errorBound;
  }

  public double mean(int quantity) {
    return total(LONGS * quantity + SUM) / (double) samples;
  }

  /** From the spread of the blocks' sums about their share of the mean. NaN for a single block. */
  public double standardError(int quantity) {
    if (degreesOfFreedom() <= 0) {
      return Double.NaN;
    }
    double mean = mean(quantity);
    int at = LONGS * quantity;
    double spread =
        total(at + SQUARES) - 2 * mean * total(at + WEIGHTED) + mean * mean * (double) squaredSizes;
    return Math.sqrt(Math.max(0, spread) / ((double) squaredSizes * degreesOfFreedom()));
  }

  /** One less than the number of equal blocks that would tell as much (Satterthwaite). */
  double degreesOfFreedom() {
    return (double) samples * (double) samples / (double) squaredSizes - 1;
  }

  /** Adds another tally's samples, which must be different ones. */
  public void add(Tally other) {
    for (int at = 0; at < totals.length; at += 2) {
      add(at, other.totals[at], other.totals[at + 1]);
    }
    samples += other.samples;
    squaredSizes += other.squaredSizes;
    noteError(other.errorBound);
  }

  public void clear() {
    Arrays.fill(totals, 0);
    samples = 0;
    squaredSizes = 0;
    errorBound = 0;
  }

  void addBlock(double[] sums, int size) {
    for (int quantity = 0; quantity < sums.length; quantity++) {
      double sum = sums[quantity];
      if (!(Math.abs(sum) < LARGEST_SUM)) {
        throw new ArithmeticException("a block of samples sums to " + sum);
      }
      add(LONGS * quantity + SUM, sum);
      add(LONGS * quantity + SQUARES, sum * sum);
      add(LONGS * quantity + WEIGHTED, sum * size);
    }
    samples += size;
    squaredSizes += (long) size * size;
  }

  void noteError(double bound) {
    errorBound = Math.max(errorBound, bound);
  }

  private void add(int at, double value) {
    double whole = Math.floor(value);
    add(at, (long) whole, (long) ((value - whole) * UNIT));
  }

  private void add(int at, long whole, long fraction) {
    long fractions = totals[at + 1] + fraction;
    totals[at] = Math.addExact(totals[at], whole + (fractions >>> PLACES));
    totals[at + 1] = fractions & ((1L << PLACES) - 1);
  }

  private double total(int at) {
    return (double) totals[at] + (double) totals[at + 1] / UNIT;
  }
}
