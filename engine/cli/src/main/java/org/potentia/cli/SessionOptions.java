package org.potentia.cli;

import java.io.IOException;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import org.potentia.model.BadInputException;
import org.potentia.run.Session;
import org.potentia.run.Workforce;
import org.potentia.store.Status;
import picocli.CommandLine.Option;

/** What a command mixes in to work with progress, notes, checkpoints and a clean stop. */
final class SessionOptions {
  /** Something that is done in a session. */
  interface Work<T> {
    T doIn(Session session) throws IOException;
  }

  @Option(
      names = "--checkpoint-seconds",
      paramLabel = "S",
      description = "With --out: the time between checkpoints. Default 10.")
  private double checkpointSeconds = (double) Session.CHECKPOINT_PAUSE.toSeconds();

  <T> T attend(Workforce workforce, Output output, Work<T> work) throws IOException {
    if (!(checkpointSeconds > 0)) {
      throw new BadInputException(
          "--checkpoint-seconds " + checkpointSeconds + ": give a number above 0");
    }
    Duration pause = Duration.ofMillis((long) (1000 * Math.min(checkpointSeconds, 1e9)));
    try (var watcher = new Watcher(output)) {
      return work.doIn(new Session(workforce, pause, watcher::show, watcher::note));
    }
  }

  private static final class Watcher implements AutoCloseable {
    private final Output output;
    private final ProgressDisplay display;
    private final StopSignal stop = new StopSignal();
    private final Set<String> noted = ConcurrentHashMap.newKeySet();

    Watcher(Output output) {
      this.output = output;
      this.display = new ProgressDisplay(output.err(), "");
    }

    synchronized void show(Status status) {
      if (stop.received()) {
        throw new CancellationException("stopped by a signal");
      }
      String label =
          status.jobs() == 1 ? "sampling" : status.finishedJobs() + "/" + status.jobs() + " jobs";
      display.progress(label, status.samples(), status.expectedSamples(), status.secondsLeft());
    }

    synchronized void note(String text) {
      if (noted.add(text)) {
        display.close();
        output.note(text);
      }
    }

    @Override
    public void close() {
      display.close();
      stop.close();
    }
  }
}
