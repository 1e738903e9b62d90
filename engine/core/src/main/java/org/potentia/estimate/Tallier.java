package org.potentia.estimate;

import org.potentia.lanes.Blocks;

/** The one function that threads, checkpoints and clusters all call: draw, solve and tally. */
public final class Tallier implements Worker {
  private final Job job;
  private final Meter meter;
  private final double[] blockSums;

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
    int width = job.width();
    for (long first = from; first < to; first += width) {
      int lanes = (int) Math.min(width, to - first);
      tally.noteError(meter.measure(first, lanes));
      for (int lane = 0; lane < lanes; ) {
        long blockEnd = Math.min(Blocks.end(first + lane), to);
        int endLane = (int) Math.min(lanes, blockEnd - first);
        meter.add(lane, endLane);
        if (first + endLane == blockEnd) {
          meter.drainTo(blockSums);
          tally.addBlock(blockSums, (int) (blockEnd - Blocks.start(first + lane)));
        }
        lane = endLane;
      }
      monitor.measured(meter, first, lanes);
    }
  }
}
