package org.potentia.store;

import java.io.IOException;
import org.potentia.estimate.Checkpoint;
import org.potentia.estimate.Ledger;
import org.potentia.estimate.Monitor;

/** Where jobs keep what they have achieved. Thread-safe. The default methods keep nothing. */
public interface Checkpoints {
  Checkpoints NONE = new Checkpoints() {};

  /** The job, as far on as what is kept allows. */
  default Ledger resume(Task task) throws IOException {
    return Ledger.fresh(task.job(), task.settings());
  }

  /** Once this returns, the checkpoint would outlast a power cut. */
  default void save(Task task, Checkpoint checkpoint) throws IOException {}

  /** What must see each of the job's batches. */
  default Monitor monitor(Task task) {
    return Monitor.NONE;
  }
}
