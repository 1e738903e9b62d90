package org.potentia.estimate;

import org.jspecify.annotations.Nullable;
import org.potentia.lanes.Blocks;

/** The one function that threads, checkpoints and clusters all call: draw, solve and tally. */
public final class Tallier implements Worker {
  private final Job job;
  private final Meter meter;
  private final double[] blockSums;
  private @Nullable Subtotal block;

  /** Makes one thread's workspace. */
  public Tallier(Job job) {
    this.job = job;
    this.meter = job.newMeter();
    this.blockSums = new double[job.quantities()];
  }

  public Meter meter() {
    return meter;
  }

  @Override
  public void tally(long from, long to, Tally tally, Monitor monitor) {
    long start = from;
    while (start < to && Blocks.size(start) <= job.piece()) {
      // Blocks keep their size up to the next power of two.
      start = Math.min(to, Math.max(1, 2 * Long.highestOneBit(start)));
    }
    tallyBlocks(from, start, tally, monitor);
    for (; start < to; start += job.piece()) {
      long end = Math.min(start + job.piece(), to);
      if (block == null) {
        block = new Subtotal(job.quantities());
      }
      sum(start, end, block, monitor);
      if (end == to || end == Blocks.end(start)) {
        block.drainTo(tally, job);
      }
    }
  }

  @Override
  public void sum(long from, long to, Subtotal subtotal, Monitor monitor) {
    double bound = 0;
    for (long first = from; first < to; first += job.width()) {
      int lanes = (int) Math.min(job.width(), to - first);
      bound = Math.max(bound, meter.measure(first, lanes));
      meter.add(0, lanes);
      monitor.measured(meter, first, lanes);
    }
    meter.drainTo(blockSums);
    subtotal.add(blockSums, (int) (to - from), bound);
  }

  /** For blocks of at most a piece. */
  private void tallyBlocks(long from, long to, Tally tally, Monitor monitor) {
    int width = job.width();
    boolean wide = job.source().sampler().isWide();
    for (long first = from; first < to; first += width) {
      int lanes = (int) Math.min(width, to - first);
      tally.noteError(meter.measure(first, lanes));
      for (int lane = 0; lane < lanes; ) {
        long blockEnd = Math.min(Blocks.end(first + lane), to);
        int endLane = (int) Math.min(lanes, blockEnd - first);
        meter.add(lane, endLane);
        if (first + endLane == blockEnd) {
          meter.drainTo(blockSums);
          tally.addBlock(blockSums, (int) (blockEnd - Blocks.start(first + lane)), wide);
        }
        lane = endLane;
      }
      monitor.measured(meter, first, lanes);
    }
  }
}
