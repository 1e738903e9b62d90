package org.potentia.benchmarks;

import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.Locale;
import org.potentia.estimate.Recipe;
import org.potentia.estimate.Settings;
import org.potentia.estimate.Subject;
import org.potentia.format.Models;
import org.potentia.internal.estimate.BatchListener;
import org.potentia.internal.estimate.Job;
import org.potentia.internal.estimate.LocalWorker;
import org.potentia.internal.estimate.Tally;
import org.potentia.internal.lanes.SampleBlocks;

/**
 * Prints, for each model file, what γ = 1 and the actions table cost: their samples per second of
 * one thread's processor time, and those as shares. The first argument is the seconds for a rate.
 */
public final class Shares {
  /** From here on, blocks have their full size. */
  private static final long FIRST_SAMPLE = 1 << 20;

  private Shares() {}

  public static void main(String[] args) {
    double seconds = Double.parseDouble(args[0]);
    Settings states = Settings.DEFAULT.withGamma(0.99).withSampling(Settings.Sampling.IID);
    Settings actions = states.withTable(Settings.Rows.ACTIONS);
    System.out.println("| world | states at 0.99 | states at 1 | actions at 0.99 | Blackwell |");
    System.out.println("|---|--:|--:|--:|--:|");
    for (int i = 1; i < args.length; i++) {
      var subject = new Subject(Models.read(args[i]));
      double plain = rate(subject, states, seconds);
      double gains = rate(subject, states.withGamma(1), seconds);
      double ranked = rate(subject, actions, seconds);
      double blackwell = rate(subject, actions.withGamma(1), seconds);
      System.out.printf(
          Locale.ROOT,
          "| %s | %,.0f | %,.0f (%.3f) | %,.0f (%.3f) | %,.0f (%.3f) |%n",
          Path.of(args[i]).getFileName().toString().replaceFirst("\\.\\w+$", ""),
          plain,
          gains,
          gains / plain,
          ranked,
          ranked / plain,
          blackwell,
          blackwell / ranked);
    }
  }

  /** Doubles the samples until they take half the time. The earlier rounds warm the JVM up. */
  static double rate(Subject subject, Settings settings, double seconds) {
    Job job = Recipe.of(settings).prepare(subject);
    var worker = new LocalWorker(job);
    var tally = new Tally(job.quantities());
    long from = FIRST_SAMPLE;
    for (long samples = job.width(); ; samples *= 2) {
      long began = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
      worker.tally(from, from + samples, tally, BatchListener.NONE);
      long spent = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - began;
      if (samples > job.width() && (double) spent > seconds / 2 * 1e9) {
        return (double) samples * 1e9 / (double) spent;
      }
      from += Math.max(samples, SampleBlocks.LARGEST);
    }
  }
}
