package org.potentia.internal.estimate;

/** The jobs that a {@link Scheduler} is to do. An exception from any method stops them all. */
public interface JobQueue {
  int size();

  /** Gets a job ready, on one of the scheduler's threads. Jobs are opened in order. */
  Assignment open(int index);

  /** Told that opening, sampling or finishing a job threw. If this returns, the others go on. */
  default void failed(int index, Throwable cause) {
    throw Scheduler.unchecked(cause);
  }

  /** Called at the start and then a few times a second, by the thread that started the run. */
  void watch();

  /** A job that is ready to be worked on. */
  interface Assignment {
    JobState jobState();

    /** The worker for the thread with this number, which keeps it until it takes another job. */
    Worker worker(int thread);

    BatchListener listener();

    /** Told that a thread ran out of memory and has left the job: its worker must be let go. */
    default void left(int thread) {}

    /** Called once the job is complete, on one of the scheduler's threads. */
    default void finish() {}
  }
}
