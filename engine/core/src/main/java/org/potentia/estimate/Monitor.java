package org.potentia.estimate;

import org.potentia.internal.lanes.VectorSupport;

/** Watches a run. An exception thrown here stops the run, and reaches its caller. */
public interface Monitor {
  Monitor NONE = new Monitor() {};

  /**
   * Called a few times a second, and at the end, by the thread that started the run.
   *
   * @param expected the samples needed in all; only a forecast when sampling to a precision
   */
  default void progress(long done, long expected) {}

  /**
   * The progress of a run of jobs, such as one for each discount. By default it is passed on to
   * {@link #progress(long, long)}.
   *
   * @param secondsLeft NaN until there is a rate to go by
   */
  default void progress(long done, long expected, int finishedJobs, int jobs, double secondsLeft) {
    progress(done, expected);
  }

  /**
   * Told, from any thread, what a command would print as a note. By default only the note that the
   * vector kernels cannot run is passed on, to {@link System.Logger}, and only once.
   */
  default void note(String text) {
    VectorSupport.logIfAdvice(text);
  }
}
