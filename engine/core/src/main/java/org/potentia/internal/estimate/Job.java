package org.potentia.internal.estimate;

import java.util.List;
import java.util.Map;
import org.potentia.internal.reward.RewardSource;
import org.potentia.model.Model;
import org.potentia.table.Table;

/** A planned estimate: the quantities to measure on each sample, and the table that they make. */
public interface Job {
  RewardSource source();

  /**
   * How many numbers, or <em>quantities</em>, each sample gives. They are in the units of the
   * reward sampler.
   */
  int quantities();

  /** The samples in a batch: a power of two. */
  int width();

  /**
   * The samples in a piece: a power of two, and whole batches. A longer block is summed piece by
   * piece, so that threads can share it and a checkpoint can hold part of it. A piece should take
   * at most a few seconds, and far longer than {@link BatchEvaluator#drainTo}.
   */
  default int piece() {
    return 4 * width();
  }

  /** Makes one thread's workspace. */
  BatchEvaluator newEvaluator();

  Table table(Tally tally);

  /** The half-width of the table's widest interval. */
  double halfWidth(Tally tally);

  /** The part of {@link #halfWidth} that more samples would not remove. */
  default double halfWidthFloor(Tally tally) {
    return source().rewardError(tally.errorBound());
  }

  /** The model on whose states the rewards are drawn, given the one that the job was made for. */
  default Model rewarded(Model subject) {
    return subject;
  }

  /** What {@link BatchEvaluator#readSample} gives by row, one array after another. */
  default List<String> sampleArrays() {
    return List.of("power");
  }

  /**
   * Goes up when the quantities come to mean something else, so that old tallies are not reused.
   */
  default int revision() {
    return 1;
  }

  /** How the job is done, for the record: at least {@code solver} and {@code kernel}. */
  Map<String, Object> method();

  /** The {@link #method}, with whatever the samples showed about it. */
  default Map<String, Object> method(Tally tally) {
    return method();
  }

  /** What the user should be told before the job runs. */
  default List<String> notes() {
    return source().sampler().notes();
  }

  /** What the user should be told about the results. */
  default List<String> findings(Tally tally) {
    return List.of();
  }
}
