package org.potentia.internal.model;

import java.util.Deque;
import java.util.Optional;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Supplier;

/**
 * A step that has no samples to count and may be long, such as reading or planning. The work only
 * says that it is under way; a display looks from its own thread, so no step can be silent.
 */
public final class Phase implements AutoCloseable {
  private static final Deque<Phase> OPEN = new ConcurrentLinkedDeque<>();

  private final Thread thread = Thread.currentThread();
  private final String name;
  private volatile Supplier<String> progress = () -> "";

  private Phase(String name) {
    this.name = name;
  }

  /** For a {@code try} statement. The name is such as {@code reading maze.csv}. */
  public static Phase begin(String name) {
    var phase = new Phase(name);
    OPEN.addFirst(phase);
    return phase;
  }

  /** Says how far this thread's innermost phase has come, if it has one. Any thread may ask. */
  public static void report(Supplier<String> progress) {
    for (Phase phase : OPEN) {
      if (phase.thread.equals(Thread.currentThread())) {
        phase.progress = progress;
        return;
      }
    }
  }

  /** The latest phase under way in the program, such as {@code reading maze.csv, 40%}. */
  public static Optional<String> current() {
    return Optional.ofNullable(OPEN.peekFirst()).map(Phase::describe);
  }

  private String describe() {
    String far = progress.get();
    return far.isEmpty() ? name : name + ", " + far;
  }

  @Override
  public void close() {
    OPEN.remove(this);
  }
}
