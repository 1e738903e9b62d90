package org.potentia.internal.estimate;

import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;
import org.potentia.internal.estimate.Dispatcher.Entry;
import org.potentia.internal.estimate.Dispatcher.Step;
import org.potentia.internal.estimate.JobQueue.Assignment;
import org.potentia.internal.estimate.JobState.Slice;
import org.potentia.internal.lanes.NoRoomError;
import org.potentia.internal.lanes.OffHeap;

/** One thread's part in a {@link Scheduler}'s run. */
final class WorkLoop implements Runnable {
  private final Dispatcher dispatcher;
  private final int thread;
  private @Nullable Entry last;
  private @Nullable Worker worker;

  WorkLoop(Dispatcher dispatcher, int thread) {
    this.dispatcher = dispatcher;
    this.thread = thread;
  }

  @Override
  public void run() {
    try {
      for (Step step = dispatcher.next(null); step != null; step = dispatcher.next(last)) {
        if (!step.entry().equals(last)) {
          last = step.entry();
          worker = null;
        }
        take(step);
      }
    } catch (InterruptedException | RuntimeException | Error e) {
      dispatcher.stop(e);
    }
  }

  private void take(Step step) throws InterruptedException {
    Entry entry = step.entry();
    boolean withdrawn = false;
    try {
      Assignment complete = advanceOrSitOut(step);
      if (complete != null && dispatcher.withdraw(entry)) {
        withdrawn = true;
        worker = null;
        complete.finish();
      }
    } catch (RuntimeException | OutOfMemoryError e) {
      worker = null;
      withdrawn |= dispatcher.withdraw(entry);
      if (withdrawn && dispatcher.stop == null) {
        dispatcher.jobQueue.failed(entry.index, e);
      }
    }
    if (withdrawn) {
      dispatcher.retire();
    } else {
      dispatcher.wake();
    }
  }

  private @Nullable Assignment advanceOrSitOut(Step step) throws InterruptedException {
    while (true) {
      boolean alone = dispatcher.isAlone();

      try {
        return alone ? advance(step) : OffHeap.dispensably(() -> advance(step));
      } catch (OutOfMemoryError e) {
        // Where the heap ran out later than in making the worker, the slice may be half handed
        // in.
        if (alone || (worker != null && !(e instanceof NoRoomError))) {
          throw e;
        }
      }
      worker = null;
      Assignment job = step.assignment();
      if (job != null) {
        job.left(thread);
      }
      // The last thread tries again, now that the others have let go of their memory.
      if (dispatcher.sitOut(step)) {
        return null;
      }
    }
  }

  /** Returns the job if this step has completed it. */
  private @Nullable Assignment advance(Step step) {
    Assignment assignment = step.assignment();
    Slice slice = step.slice();
    if (assignment != null && slice != null) {
      return tally(step.entry(), assignment, slice) ? assignment : null;
    }
    Assignment opened = dispatcher.jobQueue.open(step.entry().index);
    boolean complete = opened.jobState().isComplete();
    step.entry().assignment = opened;
    return complete ? opened : null;
  }

  private boolean tally(Entry entry, Assignment assignment, Slice slice) {
    if (worker == null) {
      worker = assignment.worker(thread);
    }
    BatchListener listener = assignment.listener();
    BatchListener watchful =
        (evaluator, firstSample, lanes) -> {
          if (dispatcher.stop != null || entry.ended) {
            throw new CancellationException();
          }
          listener.measured(evaluator, firstSample, lanes);
        };
    return assignment.jobState().fulfil(slice, worker, watchful);
  }
}
