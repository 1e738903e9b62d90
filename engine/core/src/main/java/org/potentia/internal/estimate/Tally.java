package org.potentia.internal.estimate;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.Serializable;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Running totals over independent blocks of samples, from which means and standard errors follow.
 *
 * <p>Totals are fixed-point integers with 62 binary places. Adding them is exact, so the order in
 * which blocks or tallies are added cannot change a bit of the result.
 *
 * <p>Under {@linkplain org.potentia.reward.RewardSampler#isWide wide} rewards, samples agree in so
 * many leading digits that rounded squares would cancel. Their squares are kept exactly, to 124
 * places.
 */
public final class Tally implements Serializable {
  private static final int PLACES = 62;
  private static final long FRACTION = (1L << PLACES) - 1;
  private static final double UNIT = 0x1p62;
  private static final double LARGEST_SUM = 0x1p28;
  private static final int COPIED_AT_ONCE = 1 << 13;

  // For each quantity, with S a block's sum and n its size: ΣS, ΣS² and ΣnS, each as two longs.
  private static final int SUM = 0;
  private static final int SQUARES = 2;
  private static final int WEIGHTED = 4;
  private static final int LONGS = 6;

  private final long[] totals;

  /** By quantity, the next 62 places of ΣS², once a block has been added exactly. */
  private long @Nullable [] laterPlaces;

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
    long count = in.readLong();
    tally.samples = count < 0 ? ~count : count;
    tally.squaredSizes = in.readLong();
    tally.errorBound = in.readDouble();
    read(in, tally.totals);
    if (count < 0) {
      read(in, tally.laterPlaces());
    }
    return tally;
  }

  /** Stored checkpoints hold these bytes, so a change here needs a new checkpoint format. */
  public void writeTo(DataOutput out) throws IOException {
    out.writeLong(laterPlaces == null ? samples : ~samples);
    out.writeLong(squaredSizes);
    out.writeDouble(errorBound);
    write(out, totals);
    if (laterPlaces != null) {
      write(out, laterPlaces);
    }
  }

  private static void read(DataInput in, long[] words) throws IOException {
    var bytes = ByteBuffer.allocate(Long.BYTES * Math.min(COPIED_AT_ONCE, words.length));
    for (int at = 0; at < words.length; at += COPIED_AT_ONCE) {
      int count = Math.min(COPIED_AT_ONCE, words.length - at);
      in.readFully(bytes.array(), 0, Long.BYTES * count);
      bytes.asLongBuffer().get(words, at, count);
    }
  }

  private static void write(DataOutput out, long[] words) throws IOException {
    var bytes = ByteBuffer.allocate(Long.BYTES * Math.min(COPIED_AT_ONCE, words.length));
    for (int at = 0; at < words.length; at += COPIED_AT_ONCE) {
      int count = Math.min(COPIED_AT_ONCE, words.length - at);
      bytes.asLongBuffer().put(words, at, count);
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
    double spread =
        laterPlaces == null ? spread(quantity) : exactSpread(quantity, laterPlaces[quantity]);
    return Math.sqrt(Math.max(0, spread) / ((double) squaredSizes * degreesOfFreedom()));
  }

  /** Σ(S - n × mean)². */
  private double spread(int quantity) {
    double mean = mean(quantity);
    int at = LONGS * quantity;
    return total(at + SQUARES)
        - 2 * mean * total(at + WEIGHTED)
        + mean * mean * (double) squaredSizes;
  }

  private double exactSpread(int quantity, long later) {
    int at = LONGS * quantity;
    BigInteger count = BigInteger.valueOf(samples);
    BigInteger sum = scaled(at + SUM);
    BigInteger squares = scaled(at + SQUARES).shiftLeft(PLACES).add(BigInteger.valueOf(later));
    BigInteger spread =
        squares
            .multiply(count.pow(2))
            .subtract(sum.multiply(scaled(at + WEIGHTED)).multiply(count).shiftLeft(1))
            .add(sum.pow(2).multiply(BigInteger.valueOf(squaredSizes)));
    return spread.doubleValue() / UNIT / UNIT / count.pow(2).doubleValue();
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
    if (other.laterPlaces != null) {
      for (int quantity = 0; quantity < other.laterPlaces.length; quantity++) {
        addLaterPlaces(quantity, other.laterPlaces[quantity]);
      }
    }
    samples += other.samples;
    squaredSizes += other.squaredSizes;
    noteError(other.errorBound);
  }

  public void clear() {
    Arrays.fill(totals, 0);
    laterPlaces = null;
    samples = 0;
    squaredSizes = 0;
    errorBound = 0;
  }

  /** All of a job's blocks must be added exactly, or none. */
  void addBlock(double[] sums, int size, boolean exactly) {
    for (int quantity = 0; quantity < sums.length; quantity++) {
      double sum = sums[quantity];
      if (exactly) {
        addExactly(quantity, checked(sum), size);
      } else {
        addBlocks(quantity, sum, sum * sum, size);
      }
    }
    countBlocks(1, size);
  }

  /**
   * Adds one quantity's sum, and sum of squares, over the sums of several blocks of one size.
   * Afterwards, {@link #countBlocks}.
   */
  void addBlocks(int quantity, double sum, double squares, int size) {
    add(LONGS * quantity + SUM, checked(sum));
    add(LONGS * quantity + SQUARES, squares);
    add(LONGS * quantity + WEIGHTED, sum * size);
  }

  void countBlocks(int count, int size) {
    samples += (long) count * size;
    squaredSizes += (long) count * size * size;
  }

  private static double checked(double sum) {
    if (!(Math.abs(sum) < LARGEST_SUM)) {
      throw new ArithmeticException("a block of samples sums to " + sum);
    }
    return sum;
  }

  void noteError(double bound) {
    errorBound = Math.max(errorBound, bound);
  }

  /** Rounds the sum to 62 places, and nothing after that. */
  private void addExactly(int quantity, double sum, int size) {
    int at = LONGS * quantity;
    // Toward zero, so that the subtraction is exact for a negative sum too.
    long whole = (long) sum;
    long fraction = (long) ((sum - (double) whole) * UNIT);
    addMultiple(at + SUM, 1, whole, fraction);
    addMultiple(at + WEIGHTED, size, whole, fraction);
    addMultiple(at + SQUARES, whole, whole, 2 * fraction);
    add(at + SQUARES, 0, shiftedProduct(fraction, fraction));
    addLaterPlaces(quantity, (fraction * fraction) & FRACTION);
  }

  private void addMultiple(int at, long factor, long whole, long fraction) {
    add(at, factor * whole + shiftedProduct(factor, fraction), (factor * fraction) & FRACTION);
  }

  /** The floor of a × b / 2^62. */
  private static long shiftedProduct(long a, long b) {
    return (Math.multiplyHigh(a, b) << (Long.SIZE - PLACES)) | ((a * b) >>> PLACES);
  }

  private void addLaterPlaces(int quantity, long places) {
    long[] later = laterPlaces();
    long sum = later[quantity] + places;
    add(LONGS * quantity + SQUARES, 0, sum >>> PLACES);
    later[quantity] = sum & FRACTION;
  }

  private long[] laterPlaces() {
    if (laterPlaces == null) {
      laterPlaces = new long[quantities()];
    }
    return laterPlaces;
  }

  private void add(int at, double value) {
    double whole = Math.floor(value);
    add(at, (long) whole, (long) ((value - whole) * UNIT));
  }

  private void add(int at, long whole, long fraction) {
    long fractions = totals[at + 1] + fraction;
    totals[at] = Math.addExact(totals[at], whole + (fractions >>> PLACES));
    totals[at + 1] = fractions & FRACTION;
  }

  private BigInteger scaled(int at) {
    return BigInteger.valueOf(totals[at]).shiftLeft(PLACES).add(BigInteger.valueOf(totals[at + 1]));
  }

  private double total(int at) {
    return (double) totals[at] + (double) totals[at + 1] / UNIT;
  }
}
