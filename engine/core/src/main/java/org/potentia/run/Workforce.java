package org.potentia.run;

import java.time.Duration;
import org.potentia.estimate.Scheduler;
import org.potentia.estimate.Tallier;
import org.potentia.estimate.Worker;
import org.potentia.store.Task;

/** Where samples are solved: on this machine's threads, or on a cluster. */
public interface Workforce extends AutoCloseable {
  static Workforce local(int threads) {
    return () -> threads;
  }

  /** How many slices to have under way at once. */
  int threads();

  /** The threads for work that needs no solving. */
  default Workforce here() {
    return this;
  }

  /** How long a slice should take. */
  default Duration slice() {
    return Scheduler.LOCAL_SLICE;
  }

  /**
   * A worker that throws {@link java.io.UncheckedIOException} stops every job, not just its own.
   */
  default Worker worker(Task task) {
    return new Tallier(task.job());
  }

  @Override
  default void close() {}
}
