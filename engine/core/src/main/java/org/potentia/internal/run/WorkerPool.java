package org.potentia.internal.run;

import java.io.IOException;
import java.time.Duration;
import java.util.function.Consumer;
import org.potentia.internal.estimate.LocalWorker;
import org.potentia.internal.estimate.Scheduler;
import org.potentia.internal.estimate.Worker;
import org.potentia.internal.store.Task;

/** Where samples are solved: on this machine's threads, or on a cluster. */
public interface WorkerPool extends AutoCloseable {
  static WorkerPool local(int threads) {
    return () -> threads;
  }

  /** How many slices to have under way at once. */
  int threads();

  /** The threads for work that needs no solving. */
  default WorkerPool here() {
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
    return new LocalWorker(task.job());
  }

  /**
   * Called a few times a second while samples are wanted. If it throws, the run saves and stops.
   */
  default void watch(Consumer<String> notes) throws IOException {}

  @Override
  default void close() {}
}
