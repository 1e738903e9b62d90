package org.potentia.run;

import java.time.Duration;
import java.util.function.Consumer;
import org.potentia.store.Status;

/**
 * How a run is carried out. None of it changes a result.
 *
 * @param checkpointPause the time between checkpoints of a job
 * @param progress told a few times a second; if it throws, the run saves and stops
 * @param notes told what the user should know, from any thread, and perhaps more than once
 */
public record Session(
    Workforce workforce,
    Duration checkpointPause,
    Consumer<Status> progress,
    Consumer<String> notes) {
  public static final Duration CHECKPOINT_PAUSE = Duration.ofSeconds(10);

  /** On this machine, in silence. */
  public static Session local(int threads) {
    return new Session(Workforce.local(threads), CHECKPOINT_PAUSE, _ -> {}, _ -> {});
  }
}
