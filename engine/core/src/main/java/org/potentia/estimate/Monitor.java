package org.potentia.estimate;

/** Watches a run. An exception thrown here stops the run, and reaches its caller. */
public interface Monitor {
  Monitor NONE = new Monitor() {};

  /**
   * Called a few times a second, and at the end, by the thread that started the run.
   *
   * @param expected the samples needed in all; only a forecast when sampling to a precision
   */
  default void progress(long done, long expected) {}

  /** Called with what the user should know, which a command prints as a note. */
  default void note(String text) {}

  /** Called after each batch by the worker that measured it, while the meter still holds it. */
  default void measured(Meter meter, long firstSample, int lanes) {}
}
