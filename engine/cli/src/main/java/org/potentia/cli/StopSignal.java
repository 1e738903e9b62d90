package org.potentia.cli;

import java.util.concurrent.Semaphore;

/**
 * Holds back the JVM's exit after Ctrl-C or SIGTERM, so that a run can save. It begins to do so at
 * the first {@link #received}: before a run polls, it has nothing to save. The JVM sets the status.
 */
final class StopSignal implements AutoCloseable {
  private final Semaphore saved = new Semaphore(0);
  private final Thread hook = new Thread(this::holdExit);
  private volatile boolean received;
  private boolean listening;

  boolean received() {
    if (!listening) {
      listening = true;
      try {
        Runtime.getRuntime().addShutdownHook(hook);
      } catch (IllegalStateException _) {
        received = true;
      }
    }
    return received;
  }

  private void holdExit() {
    received = true;
    saved.acquireUninterruptibly();
  }

  @Override
  public void close() {
    saved.release();
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException _) {
      // The exit has begun.
    }
  }
}
