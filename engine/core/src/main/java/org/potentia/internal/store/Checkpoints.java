package org.potentia.internal.store;

import java.io.IOException;
import org.potentia.internal.estimate.BatchListener;
import org.potentia.internal.estimate.JobState;

/** Where jobs keep what they have achieved. Thread-safe. The default methods keep nothing. */
public interface Checkpoints {
  Checkpoints NONE = new Checkpoints() {};

  /** The note for a job that has stored samples only of its {@link Task#outdatedSeries}. */
  String OUTDATED =
      "samples that an earlier Potentia stored are redone, because ties or the default tolerance have changed";

  /** The job, as far on as what is kept allows. */
  default JobState resume(Task task) throws IOException {
    return JobState.fresh(task.job(), task.settings());
  }

  /** Keeps what a job has achieved, at the latest by the next {@link #flush}. */
  default void save(Task task, JobState jobState) throws IOException {}

  /** Once this returns, all that was saved would outlast a power cut. */
  default void flush() throws IOException {}

  /** What must see each of the job's batches. */
  default BatchListener listener(Task task) {
    return BatchListener.NONE;
  }
}
