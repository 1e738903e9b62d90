package org.potentia.internal.run;

import java.util.LinkedHashMap;
import java.util.Map;
import org.potentia.internal.estimate.Planning;
import org.potentia.internal.estimate.Tally;
import org.potentia.internal.store.JobRecord;
import org.potentia.internal.store.Task;
import org.potentia.table.Table;

/**
 * A finished job.
 *
 * @param seconds the wall time that it took, in this run and earlier ones
 */
public record FinishedJob(Task task, Tally tally, Table table, double seconds) {
  /** What {@code run.json} is to say of it. */
  public JobRecord record(Map<String, Object> labels) {
    var method = new LinkedHashMap<>(task.job().method(tally));
    method.put("tolerance", Planning.tolerance(task.settings(), task.job().source()));
    return new JobRecord(
        task.name(),
        Task.modelId(task.subject()),
        labels,
        task.describe(),
        method,
        tally.samples(),
        seconds,
        table.rows().size());
  }
}
