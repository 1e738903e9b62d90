package org.potentia.store;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.fail;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.potentia.Power;
import org.potentia.estimate.Checkpoint;
import org.potentia.estimate.Job;
import org.potentia.estimate.Ledger;
import org.potentia.estimate.Monitor;
import org.potentia.estimate.Recipe;
import org.potentia.estimate.Settings;
import org.potentia.estimate.Stopping.Goal;
import org.potentia.estimate.Subject;
import org.potentia.estimate.Subtotal;
import org.potentia.estimate.Tallier;
import org.potentia.estimate.Tally;
import org.potentia.format.Models;
import org.potentia.run.Estimation;

class CheckpointFolderTest {
  @Test
  void aRunGoesOnFromTheMiddleOfABlock(@TempDir Path out) throws IOException {
    // So high a discount counts as slow, and gets short pieces.
    Recipe recipe = Recipe.of(Settings.DEFAULT.withGamma(0.9999).withSamples(17_500));
    var task = Estimation.task(new Subject(Models.read("grid:48x48")), recipe);
    Job job = task.job();
    int boundary = 16_384;
    var whole = new Tally(job.quantities());
    var begun = new Subtotal(job.quantities());
    var tallier = new Tallier(job);
    tallier.tally(0, boundary, whole, Monitor.NONE);
    tallier.sum(boundary, boundary + job.piece(), begun, Monitor.NONE);
    var stopped = new Checkpoint(whole, begun, null, new Goal(17_500, 17_500), 1);
    RunFolder.open(out, Permission.NONE).close();
    RunFolder.checkpoints(out, _ -> {}).save(task, Ledger.resume(job, task.settings(), stopped));

    Ledger resumed = RunFolder.checkpoints(out, note -> fail(note)).resume(task);
    assertEquals(boundary + job.piece(), resumed.done());
    Power power = Power.of("grid:48x48");
    assertEquals(
        power.withThreads(1).run(recipe),
        power.estimate(Map.of("gamma", 0.9999, "samples", 17_500, "threads", 2, "out", out)));
  }
}
