package org.potentia.cli;

import java.util.concurrent.CancellationException;
import org.potentia.estimate.Monitor;

/** Shows a run's progress and notes, and stops it cleanly after a signal. */
final class ConsoleMonitor implements Monitor, AutoCloseable {
  private final ProgressDisplay display;
  private final StopSignal stop = new StopSignal();

  ConsoleMonitor(Output output) {
    this.display = output.display();
  }

  @Override
  public synchronized void progress(
      long done, long expected, int finishedJobs, int jobs, double secondsLeft) {
    if (stop.received()) {
      throw new CancellationException("stopped by a signal");
    }
    String label = jobs == 1 ? "sampling" : finishedJobs + "/" + jobs + " jobs";
    display.progress(label, done, expected, secondsLeft);
  }

  @Override
  public synchronized void note(String text) {
    display.note(text);
  }

  @Override
  public void close() {
    display.close();
    stop.close();
  }
}
