package org.potentia.cli;

import java.io.PrintWriter;
import java.time.Duration;
import java.util.Locale;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongSupplier;
import org.potentia.estimate.Monitor;
import org.potentia.internal.model.Phase;
import org.potentia.internal.table.AlignedText;

/**
 * Shows the rate and time left while sampling, and otherwise the {@link Phase} under way: in place
 * on a terminal, and as an occasional plain line in a log.
 */
final class ProgressDisplay implements Monitor, AutoCloseable {
  private static final Duration BAR_PAUSE = Duration.ofMillis(200);
  private static final Duration LINE_PAUSE = Duration.ofSeconds(10);
  private static final Duration LONGEST_SILENCE = Duration.ofSeconds(2);
  private static final int BAR_CELLS = 16;
  private static final String ERASE_LINE = "\r\033[K";

  // A line that wrapped in a narrow window could not be erased.
  private static final String NO_WRAP = "\033[?7l";
  private static final String WRAP = "\033[?7h";

  private final PrintWriter err;
  private final String label;
  private final boolean terminal;
  private final LongSupplier nanoClock;
  private final long created;
  private long nextShown;
  private long lastSampled;
  private long firstNanos;
  private long firstDone = -1;
  private long startNanos;
  private long nextNanos;
  private long nextDone;
  private boolean barVisible;

  ProgressDisplay(PrintWriter err, String label) {
    this(err, label, Terminal.showsErrors(), System::nanoTime);
  }

  ProgressDisplay(PrintWriter err, String label, boolean terminal, LongSupplier nanoClock) {
    this.err = err;
    this.label = AlignedText.printable(label);
    this.terminal = terminal;
    this.nanoClock = nanoClock;
    this.created = nanoClock.getAsLong();
    this.lastSampled = created;
    this.nextShown = created + (terminal ? BAR_PAUSE : LONGEST_SILENCE).toNanos();
  }

  @Override
  public void progress(long done, long expected) {
    progress(label, done, expected, Double.NaN);
  }

  /** With a label of the moment, and a better forecast than the rate gives unless that is NaN. */
  synchronized void progress(String label, long done, long expected, double secondsLeft) {
    long now = nanoClock.getAsLong();
    lastSampled = done < expected ? now : lastSampled;
    if (firstDone < 0) {
      // Counting from the first report leaves out samples that were restored, not computed.
      firstDone = done;
      firstNanos = now;
      startNanos = now;
      nextDone = done;
      nextNanos = now;
    } else if (now - startNanos > 2 * (nextNanos - startNanos) && done > nextDone) {
      // The rate covers the last half to three quarters of the run, and so forgets the warm-up.
      firstDone = nextDone;
      firstNanos = nextNanos;
      nextDone = done;
      nextNanos = now;
    }
    if (now - nextShown < 0 || done >= expected) {
      return;
    }
    double rate = (double) (done - firstDone) / ((double) (now - firstNanos) / 1e9);
    double share = (double) done / (double) expected;
    String text =
        String.format(
            Locale.ROOT, "%d%% of %s samples", (int) (100 * share), count((double) expected));
    if (rate > 0) {
      double left = Double.isNaN(secondsLeft) ? (double) (expected - done) / rate : secondsLeft;
      text += ", " + count(rate) + "/s, " + duration(left) + " left";
    }
    int full = (int) (share * BAR_CELLS);
    String bar = " [" + "#".repeat(full) + "-".repeat(BAR_CELLS - full) + "] ";
    show(label + (terminal ? bar : ": ") + text, now);
  }

  /** Shows the phase under way, once nothing has been sampled for a while. */
  synchronized void showPhase() {
    long now = nanoClock.getAsLong();
    if (now - nextShown >= 0 && now - lastSampled >= LONGEST_SILENCE.toNanos()) {
      String time = duration(Math.floor((double) (now - created) / 1e9));
      Phase.current()
          .ifPresent(phase -> show(AlignedText.printable(phase) + ": " + time + " so far", now));
    }
  }

  /** Starts a thread that shows phases until it is interrupted. */
  Thread watchPhases() {
    return Thread.ofPlatform()
        .daemon()
        .name("progress")
        .start(
            () -> {
              while (!Thread.currentThread().isInterrupted()) {
                LockSupport.parkNanos(BAR_PAUSE.toNanos());
                showPhase();
              }
            });
  }

  private void show(String line, long now) {
    nextShown = now + (terminal ? BAR_PAUSE : LINE_PAUSE).toNanos();
    err.print(terminal ? ERASE_LINE + NO_WRAP + line + WRAP : line + System.lineSeparator());
    err.flush();
    barVisible = terminal;
  }

  @Override
  public synchronized void note(String text) {
    close();
    err.println("note: " + AlignedText.printable(text));
    err.flush();
  }

  /** Takes the bar off the screen, until there is more to show. */
  @Override
  public synchronized void close() {
    if (barVisible) {
      err.print(ERASE_LINE);
      err.flush();
      barVisible = false;
    }
  }

  /** Such as {@code 42 s} or {@code 3 h 05 min}. */
  static String duration(double seconds) {
    Duration time = Duration.ofSeconds((long) Math.ceil(seconds));
    if (time.toHours() > 0) {
      return String.format(Locale.ROOT, "%d h %02d min", time.toHours(), time.toMinutesPart());
    }
    return time.toMinutes() > 0
        ? String.format(Locale.ROOT, "%d min %02d s", time.toMinutes(), time.toSecondsPart())
        : time.toSeconds() + " s";
  }

  private static String count(double number) {
    int thousands = Math.clamp((long) Math.log10(number) / 3, 0, 4);
    double scaled = number / Math.pow(1000, thousands);
    String digits =
        String.format(
            Locale.ROOT,
            scaled < 100 && (thousands > 0 || number % 1 != 0) ? "%.1f" : "%.0f",
            scaled);
    return digits + " kMGT".substring(thousands, thousands + 1).strip();
  }
}
