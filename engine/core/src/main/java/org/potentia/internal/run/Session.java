package org.potentia.internal.run;

import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.potentia.estimate.Monitor;
import org.potentia.model.BadInputException;

/**
 * How a run is carried out. None of it changes a result.
 *
 * @param checkpointPause the time between checkpoints of a job
 * @param monitor if it throws, the run saves and stops
 * @param notes passes each note on to the monitor once, from any thread
 */
public record Session(
    WorkerPool workerPool, Duration checkpointPause, Monitor monitor, Consumer<String> notes) {

  public static Session of(WorkerPool workerPool, Arguments arguments, Monitor monitor) {
    double seconds = arguments.get(OptionTable.CHECKPOINT_SECONDS);
    BadInputException.require(
        seconds > 0,
        "--checkpoint-seconds " + seconds + ": give a number above 0",
        OptionTable.CHECKPOINT_SECONDS.key());
    Set<String> noted = ConcurrentHashMap.newKeySet();
    return new Session(
        workerPool,
        Duration.ofMillis((long) (1000 * Math.min(seconds, 1e9))),
        monitor,
        text -> {
          if (noted.add(text)) {
            monitor.note(text);
          }
        });
  }
}
