package org.potentia.internal.estimate;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.potentia.internal.estimate.JobQueue.Assignment;
import org.potentia.internal.estimate.JobState.Slice;

/** Hands out the steps of a {@link Scheduler}'s run to its threads. Idle ones wait on it. */
final class Dispatcher {
  private static final Duration WATCH_PAUSE = Duration.ofMillis(100);

  /** A job, from the moment that a thread begins to open it. */
  static final class Entry {
    final int index;
    volatile @Nullable Assignment assignment;
    volatile boolean ended;

    Entry(int index) {
      this.index = index;
    }
  }

  /** A slice to tally; without one, a job to open. */
  record Step(Entry entry, @Nullable Assignment assignment, @Nullable Slice slice) {}

  final JobQueue jobQueue;
  private final double sliceSeconds;
  private final CountDownLatch end = new CountDownLatch(1);
  private final List<Entry> open = new ArrayList<>();
  private final Deque<Step> handedBack = new ArrayDeque<>();
  private int working;
  private int opened;
  private int unfinished;
  volatile @Nullable Throwable stop;

  Dispatcher(JobQueue jobQueue, int threads, double sliceSeconds) {
    this.working = threads;
    this.sliceSeconds = sliceSeconds;
    this.jobQueue = jobQueue;
    this.unfinished = jobQueue.size();
  }

  synchronized @Nullable Step next(@Nullable Entry last) throws InterruptedException {
    while (stop == null && unfinished > 0) {
      handedBack.removeIf(step -> step.entry.ended);
      if (!handedBack.isEmpty()) {
        return handedBack.removeFirst();
      }
      Step step = last == null ? null : slice(last);
      for (int i = 0; step == null && i < open.size(); i++) {
        step = slice(open.get(i));
      }
      if (step != null) {
        return step;
      }
      if (opened < jobQueue.size()) {
        open.add(new Entry(opened++));
        return new Step(open.getLast(), null, null);
      }
      wait();
    }
    return null;
  }

  private @Nullable Step slice(Entry entry) {
    Assignment assignment = entry.assignment;
    if (assignment == null) {
      return null;
    }
    Slice slice = assignment.jobState().claim(sliceSeconds, working);
    return slice == null ? null : new Step(entry, assignment, slice);
  }

  /** Leaves a step to other threads, and waits for its job to end. False if there are none. */
  synchronized boolean sitOut(Step step) throws InterruptedException {
    if (working == 1) {
      return false;
    }
    working--;
    handedBack.add(step);
    notifyAll();
    while (stop == null && !step.entry.ended) {
      wait();
    }
    working++;
    return true;
  }

  synchronized boolean isAlone() {
    return working == 1;
  }

  synchronized void wake() {
    notifyAll();
  }

  /** True for the first caller only, who must then {@link #retire} the job. */
  synchronized boolean withdraw(Entry entry) {
    entry.ended = true;
    entry.assignment = null;
    return open.remove(entry);
  }

  synchronized void retire() {
    notifyAll();
    if (--unfinished == 0) {
      announceEnd();
    }
  }

  synchronized void stop(Throwable cause) {
    if (stop == null) {
      stop = cause;
    }
    announceEnd();
  }

  private synchronized void announceEnd() {
    notifyAll();
    end.countDown();
  }

  boolean awaitEnd() throws InterruptedException {
    boolean ended = end.await(WATCH_PAUSE.toMillis(), TimeUnit.MILLISECONDS);
    Throwable cause = stop;
    if (cause != null) {
      throw Scheduler.unchecked(cause);
    }
    return ended;
  }
}
