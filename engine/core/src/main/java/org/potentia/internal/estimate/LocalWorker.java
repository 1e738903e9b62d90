package org.potentia.internal.estimate;

import org.jspecify.annotations.Nullable;
import org.potentia.internal.lanes.SampleBlocks;

/** Draws, solves and tallies on the calling thread. A cluster's tasks end up here too. */
public final class LocalWorker implements Worker {
  private final Job job;
  private final BatchEvaluator evaluator;
  private final double[] blockSums;
  private @Nullable PartialBlock block;

  /** Makes one thread's workspace. */
  public LocalWorker(Job job) {
    this.job = job;
    this.evaluator = job.newEvaluator();
    this.blockSums = new double[job.quantities()];
  }

  public BatchEvaluator evaluator() {
    return evaluator;
  }

  @Override
  public void tally(long from, long to, Tally tally, BatchListener listener) {
    long start = from;
    while (start < to && SampleBlocks.size(start) <= job.piece()) {
      // Blocks keep their size up to the next power of two.
      start = Math.min(to, Math.max(1, 2 * Long.highestOneBit(start)));
    }
    tallyBlocks(from, start, tally, listener);
    for (; start < to; start += job.piece()) {
      long end = Math.min(start + job.piece(), to);
      if (block == null) {
        block = new PartialBlock(job.quantities());
      }
      sum(start, end, block, listener);
      if (end == to || end == SampleBlocks.end(start)) {
        block.drainTo(tally, job);
      }
    }
  }

  @Override
  public void sum(long from, long to, PartialBlock partialBlock, BatchListener listener) {
    double bound = 0;
    for (long first = from; first < to; first += job.width()) {
      int lanes = (int) Math.min(job.width(), to - first);
      bound = Math.max(bound, evaluator.measure(first, lanes));
      evaluator.add(0, lanes);
      listener.measured(evaluator, first, lanes);
    }
    evaluator.drainTo(blockSums);
    partialBlock.add(blockSums, (int) (to - from), bound);
  }

  /** For blocks of at most a piece. */
  private void tallyBlocks(long from, long to, Tally tally, BatchListener listener) {
    int width = job.width();
    boolean wide = job.source().sampler().isWide();
    for (long first = from; first < to; first += width) {
      int lanes = (int) Math.min(width, to - first);
      tally.noteError(evaluator.measure(first, lanes));
      int size = SampleBlocks.size(first);
      boolean alike =
          lanes == width && size < width && SampleBlocks.size(first + width - 1) == size;
      boolean tallied = alike && !wide && evaluator.tallyBlocks(size, tally);
      for (int lane = 0; !tallied && lane < lanes; ) {
        long blockEnd = Math.min(SampleBlocks.end(first + lane), to);
        int endLane = (int) Math.min(lanes, blockEnd - first);
        evaluator.add(lane, endLane);
        if (first + endLane == blockEnd) {
          evaluator.drainTo(blockSums);
          tally.addBlock(blockSums, (int) (blockEnd - SampleBlocks.start(first + lane)), wide);
        }
        lane = endLane;
      }
      listener.measured(evaluator, first, lanes);
    }
  }
}
