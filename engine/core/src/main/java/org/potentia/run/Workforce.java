package org.potentia.run;

import java.io.IOException;
import java.time.Duration;
import java.util.function.Consumer;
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

  /**
   * Called a few times a second while samples are wanted. If it throws, the run saves and stops.
   */
  default void watch(Consumer<String> notes) throws IOException {}

  @Override
  default void close() {}
}
