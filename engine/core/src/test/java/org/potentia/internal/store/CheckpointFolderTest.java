package org.potentia.internal.store;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.fail;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.potentia.Power;
import org.potentia.estimate.Recipe;
import org.potentia.estimate.Settings;
import org.potentia.estimate.Subject;
import org.potentia.format.Models;
import org.potentia.internal.estimate.BatchListener;
import org.potentia.internal.estimate.Checkpoint;
import org.potentia.internal.estimate.Job;
import org.potentia.internal.estimate.JobState;
import org.potentia.internal.estimate.LocalWorker;
import org.potentia.internal.estimate.PartialBlock;
import org.potentia.internal.estimate.StoppingRule.Goal;
import org.potentia.internal.estimate.Tally;
import org.potentia.internal.run.Estimation;
import org.potentia.store.Permission;

class CheckpointFolderTest {
  @Test
  void aRunGoesOnFromTheMiddleOfABlock(@TempDir Path out) throws IOException {
    // So high a discount counts as slow, and gets short pieces.
    Recipe recipe = Recipe.of(Settings.DEFAULT.withGamma(0.9999).withSamples(17_500));
    var task = Estimation.task(new Subject(Models.read("grid:48x48")), recipe);
    Job job = task.job();
    int boundary = 16_384;
    var whole = new Tally(job.quantities());
    var begun = new PartialBlock(job.quantities());
    var localWorker = new LocalWorker(job);
    localWorker.tally(0, boundary, whole, BatchListener.NONE);
    localWorker.sum(boundary, boundary + job.piece(), begun, BatchListener.NONE);
    var stopped = new Checkpoint(whole, begun, null, new Goal(17_500, 17_500), 1);
    RunFolder.open(out, Permission.NONE).close();
    RunFolder.checkpoints(out, _ -> {}).save(task, JobState.resume(job, task.settings(), stopped));

    JobState resumed = RunFolder.checkpoints(out, note -> fail(note)).resume(task);
    assertEquals(boundary + job.piece(), resumed.done());
    Power power = Power.of("grid:48x48");
    assertEquals(
        power.withThreads(1).run(recipe),
        power.estimate(Map.of("gamma", 0.9999, "samples", 17_500, "threads", 2, "out", out)));
  }
}
