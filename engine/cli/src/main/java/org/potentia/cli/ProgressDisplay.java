package org.potentia.cli;

import java.io.PrintWriter;
import java.time.Duration;
import java.util.Locale;
import java.util.function.LongSupplier;
import org.potentia.estimate.Monitor;
import org.potentia.internal.table.AlignedText;

/** Shows rate and time left: as a bar on a terminal, and as an occasional plain line in a log. */
final class ProgressDisplay implements Monitor, AutoCloseable {
  private static final Duration BAR_PAUSE = Duration.ofMillis(200);
  private static final Duration LINE_PAUSE = Duration.ofSeconds(10);
  private static final int BAR_CELLS = 16;
  private static final String ERASE_LINE = "\r\033[K";

  // A line that wrapped in a narrow window could not be erased.
  private static final String NO_WRAP = "\033[?7l";
  private static final String WRAP = "\033[?7h";

  private final PrintWriter err;
  private final String label;
  private final boolean terminal;
  private final LongSupplier nanoClock;
  private long lastShown;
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
    this.lastShown = nanoClock.getAsLong();
  }

  @Override
  public void progress(long done, long expected) {
    progress(label, done, expected, Double.NaN);
  }

  /** With a label of the moment, and a better forecast than the rate gives unless that is NaN. */
  void progress(String label, long done, long expected, double secondsLeft) {
    long now = nanoClock.getAsLong();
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
    if (now - lastShown < (terminal ? BAR_PAUSE : LINE_PAUSE).toNanos() || done >= expected) {
      return;
    }
    lastShown = now;
    double rate = (double) (done - firstDone) / ((double) (now - firstNanos) / 1e9);
    double share = (double) done / (double) expected;
    String text =
        String.format(
            Locale.ROOT, "%d%% of %s samples", (int) (100 * share), count((double) expected));
    if (rate > 0) {
      double left = Double.isNaN(secondsLeft) ? (double) (expected - done) / rate : secondsLeft;
      text += ", " + count(rate) + "/s, " + duration(left) + " left";
    }
    if (terminal) {
      int full = (int) (share * BAR_CELLS);
      String bar = "#".repeat(full) + "-".repeat(BAR_CELLS - full);
      err.print(ERASE_LINE + NO_WRAP + label + " [" + bar + "] " + text + WRAP);
      barVisible = true;
    } else {
      err.println(label + ": " + text);
    }
    err.flush();
  }

  @Override
  public void note(String text) {
    close();
    Output.note(err, text);
  }

  /** Takes the bar off the screen. */
  @Override
  public void close() {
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
