package org.potentia.internal.estimate;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.Serializable;
import java.util.Arrays;

/**
 * The sums of some consecutive {@link Job#piece pieces} of one block. Unlike a tally's, these are
 * doubles, so pieces must be added one at a time and in order.
 */
public final class PartialBlock implements Serializable {
  private final double[] sums;
  private int samples;
  private double errorBound;

  public PartialBlock(int quantities) {
    sums = new double[quantities];
  }

  static long bytes(int quantities) {
    return (long) Double.BYTES * quantities;
  }

  /** Reads what {@link #writeTo} wrote, for this many quantities. */
  public static PartialBlock readFrom(DataInput in, int quantities) throws IOException {
    var partialBlock = new PartialBlock(quantities);
    partialBlock.samples = in.readInt();
    partialBlock.errorBound = in.readDouble();
    for (int i = 0; i < quantities; i++) {
      partialBlock.sums[i] = in.readDouble();
    }
    return partialBlock;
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
  public void add(PartialBlock piece) {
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
