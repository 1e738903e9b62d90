package org.potentia.internal.run;

import java.io.IOException;
import java.time.Duration;
import org.apache.commons.io.function.IORunnable;

/** Spaces out a chore that one thread keeps offering to do. */
public final class RateLimit {

  private final long pauseNanos;
  private final int restPerWork;
  private long due;

  /**
   * @param restPerWork a slow chore waits at least this many times as long as it last took
   */
  public RateLimit(Duration first, Duration pause, int restPerWork) {
    this.pauseNanos = pause.toNanos();
    this.restPerWork = restPerWork;
    this.due = System.nanoTime() + first.toNanos();
  }

  public void whenDue(IORunnable chore) throws IOException {
    long start = System.nanoTime();
    if (start - due >= 0) {
      chore.run();
      long end = System.nanoTime();
      due = end + Math.max(pauseNanos, restPerWork * (end - start));
    }
  }
}
