package org.potentia.estimate;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.Serializable;
import java.util.Arrays;

/**
 * The sums of some consecutive {@link Job#piece pieces} of one block. Unlike a tally's, these are
 * doubles, so pieces must be added one at a time and in order.
 */
public final class Subtotal implements Serializable {
  private final double[] sums;
  private int samples;
  private double errorBound;

  public Subtotal(int quantities) {
    sums = new double[quantities];
  }

  static long bytes(int quantities) {
    return (long) Double.BYTES * quantities;
  }

  /** Reads what {@link #writeTo} wrote, for this many quantities. */
  public static Subtotal readFrom(DataInput in, int quantities) throws IOException {
    var subtotal = new Subtotal(quantities);
    subtotal.samples = in.readInt();
    subtotal.errorBound = in.readDouble();
    for (int i = 0; i < quantities; i++) {
      subtotal.sums[i] = in.readDouble();
    }
    return subtotal;
  }

  /** Stored checkpoints hold these bytes, so a change here needs a new checkpoint format. */
  public void writeTo(DataOutput out) throws IOException {
    out.writeInt(samples);
    out.writeDouble(errorBound);
    for (double sum : sums) {
      out.writeDouble(sum);
    }
  }

  int samples() {
    return samples;
  }

  /** Adds the next piece. */
  public void add(Subtotal piece) {
    add(piece.sums, piece.samples, piece.errorBound);
  }

  void add(double[] pieceSums, int size, double bound) {
    for (int i = 0; i < sums.length; i++) {
      // Refused here, before it can spoil a tally that checkpoints are made from.
      if (!Double.isFinite(pieceSums[i])) {
        throw new ArithmeticException("a piece of a block sums to " + pieceSums[i]);
      }
      sums[i] += pieceSums[i];
    }
    samples += size;
    errorBound = Math.max(errorBound, bound);
  }

  /** Adds the samples to a tally as one block, and starts again from zero. */
  void drainTo(Tally tally, Job job) {
    tally.addBlock(sums, samples, job.source().sampler().isWide());
    tally.noteError(errorBound);
    Arrays.fill(sums, 0);
    samples = 0;
    errorBound = 0;
  }
}
