package org.potentia.internal.python;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import org.apache.commons.io.function.IOFunction;
import org.jspecify.annotations.Nullable;
import org.potentia.estimate.Monitor;
import org.potentia.internal.estimate.Scheduler;
import org.potentia.internal.store.RunFailure;

/**
 * Work on a thread of its own. Python hears of Ctrl-C only between its calls to Java, so it waits
 * for the work a moment at a time.
 */
public final class BackgroundWork<T> {
  private static final long GRACE_MILLIS = 500;
  private static final long SAVING_MILLIS = 30_000;

  private final Watcher watcher = new Watcher();
  private final Thread thread;
  private volatile @Nullable T result;
  private volatile @Nullable Throwable failure;

  private static final class Watcher implements Monitor {
    private final List<String> notes = new ArrayList<>();
    private volatile long[] samples = {0, 0};
    private volatile boolean cancelled;
    private volatile boolean stopping;

    @Override
    public void progress(long done, long expected) {
      if (cancelled) {
        stopping = true;
        throw new CancellationException();
      }
      samples = new long[] {done, expected};
    }

    @Override
    public synchronized void note(String text) {
      notes.add(text);
    }

    synchronized String[] notesFrom(int first) {
      return notes.subList(first, notes.size()).toArray(String[]::new);
    }
  }

  BackgroundWork(IOFunction<Monitor, T> work) {
    thread = Thread.ofPlatform().name("potentia").daemon().unstarted(() -> run(work));
    thread.setContextClassLoader(BackgroundWork.class.getClassLoader());
    thread.start();
  }

  private void run(IOFunction<Monitor, T> work) {
    try {
      result = work.apply(watcher);
    } catch (IOException | RuntimeException | Error e) {
      failure = e instanceof UncheckedIOException io ? io.getCause() : e;
    }
  }

  /** Whether the work ends within this time. */
  public boolean endsWithin(long millis) throws InterruptedException {
    thread.join(millis);
    return !thread.isAlive();
  }

  /** The samples done, and those expected in all. */
  public long[] progress() {
    return watcher.samples;
  }

  /** The notes so far, but for so many at the start. */
  public String[] notesFrom(int first) {
    return watcher.notesFrom(first);
  }

  /** What the work gave or threw, once it has ended. */
  public T result() throws IOException {
    Throwable cause = failure;
    if (cause instanceof IOException io) {
      throw new IOException(RunFailure.reason(io), io);
    }
    if (cause != null) {
      throw Scheduler.unchecked(cause);
    }
    return Objects.requireNonNull(result);
  }

  /**
   * Stops a run, and waits for it to save. Only work that reports no progress is interrupted, since
   * an interrupt closes the files that a run saves to. If that goes unheeded, it ends unwatched.
   */
  public void cancel() throws InterruptedException {
    watcher.cancelled = true;
    if (!endsWithin(GRACE_MILLIS) && !watcher.stopping) {
      thread.interrupt();
    }
    thread.join(watcher.stopping ? SAVING_MILLIS : GRACE_MILLIS);
  }
}
