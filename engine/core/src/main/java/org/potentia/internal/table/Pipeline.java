package org.potentia.internal.table;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.io.function.IOSupplier;

/** Does tasks on several cores, and hands on their results in order, so that few are in memory. */
public final class Pipeline<T> implements AutoCloseable {
  /** More would wait for the one thread that feeds them. */
  private static final int THREADS = Math.min(8, Runtime.getRuntime().availableProcessors());

  private final IOConsumer<T> sink;
  private final ExecutorService threads = Executors.newFixedThreadPool(THREADS);
  private final Deque<CompletableFuture<T>> pending = new ArrayDeque<>();

  /** The sink is called by the thread that adds the tasks. */
  public Pipeline(IOConsumer<T> sink) {
    this.sink = sink;
  }

  /** Throws what an earlier task threw. */
  public void add(IOSupplier<T> task) throws IOException {
    pending.add(CompletableFuture.supplyAsync(task.asSupplier(), threads));
    handOn(2 * THREADS);
  }

  /** Waits for every task so far. */
  public void finish() throws IOException {
    handOn(0);
  }

  private void handOn(int mostPending) throws IOException {
    while (pending.size() > mostPending) {
      sink.accept(result(pending.removeFirst()));
    }
  }

  /** Waits for a task, even if interrupted, and throws what it threw. */
  public static <T> T result(CompletableFuture<T> task) throws IOException {
    try {
      return task.join();
    } catch (CompletionException e) {
      switch (e.getCause()) {
        case UncheckedIOException io -> throw Objects.requireNonNull(io.getCause());
        case RuntimeException runtime -> throw runtime;
        case Error error -> throw error;
        case null, default -> throw e;
      }
    }
  }

  /** Abandons the tasks that are left. */
  @Override
  public void close() {
    threads.shutdownNow();
  }
}
