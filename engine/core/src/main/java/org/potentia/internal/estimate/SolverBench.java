package org.potentia.internal.estimate;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.potentia.estimate.Monitor;
import org.potentia.estimate.Recipe;
import org.potentia.estimate.Settings;
import org.potentia.estimate.Subject;
import org.potentia.internal.model.Phase;
import org.potentia.internal.reward.RewardSource;
import org.potentia.model.BadInputException;
import org.potentia.solver.Solver;
import org.potentia.solver.catalogue.Solvers;
import org.potentia.table.Table;

/** Times solvers on the same reward samples, and checks their answers against exact ones. */
public final class SolverBench {
  public static final List<String> COLUMNS =
      List.of(
          "solver",
          "samples_per_second",
          "sweeps",
          "max_error",
          "error_bound",
          "samples",
          "gamma",
          "kernel",
          "note");

  private static final int MAX_CHECKED_SAMPLES = 64;
  private static final int CHECKED_NUMBERS = 1 << 14;

  /** Policy iteration needs a discount below 1. At 1 the reference is proven this close. */
  private static final double LIMIT_TOLERANCE = 1e-9;

  private final Subject subject;
  private final Settings settings;
  private final RewardSource source;
  private final long mostSamples;
  private final FirstSamples exact;

  /** A row for each discount and solver: the one that the settings name, or else all. */
  public static Table run(Subject subject, List<Settings> discounts, double seconds, int threads) {
    List<List<@Nullable Object>> rows = new ArrayList<>();
    PlayOptions.requireNone(discounts.getFirst(), "to bench, which times the solvers; drop it");
    BadInputException.require(
        discounts.getFirst().table() != Settings.Rows.IMPACT,
        "--table impact does not apply to bench, which times the solvers; drop it",
        "table");
    for (Settings settings : discounts) {
      try (var _ = Phase.begin("timing solvers at gamma " + settings.gamma())) {
        var bench = new SolverBench(subject, settings);
        Solver asked = settings.solver();
        for (Solver solver : asked.equals(Solvers.AUTO) ? Solvers.variants() : List.of(asked)) {
          rows.add(bench.trial(solver, seconds, threads));
        }
        rows.add(bench.trial(Solvers.AUTO, seconds, threads));
      }
    }
    return new Table(COLUMNS, rows);
  }

  public static void checkSeconds(double seconds) {
    if (!(seconds > 0 && seconds < Double.POSITIVE_INFINITY)) {
      throw new BadInputException("--seconds " + seconds + ": give a number above 0");
    }
  }

  /** Solves the first few samples exactly. A sample count in the settings caps each trial. */
  private SolverBench(Subject subject, Settings settings) {
    this.subject = subject;
    this.settings = settings;
    this.source = Planning.source(settings, subject.model());
    boolean capped = settings.samples().isPresent() || source.sampler().listed().isPresent();
    this.mostSamples = capped ? Planning.sampleCount(settings, source) : Settings.MAX_SAMPLES;
    double finest = LIMIT_TOLERANCE * source.sampler().range() + 8 * source.conversionError();
    Settings reference =
        settings.gamma() < 1
            ? settings.withSolver(Solvers.EXACT)
            : settings.withSolver(Solvers.AUTO).withTolerance(Math.max(finest, Double.MIN_NORMAL));
    Job job = prepare(reference.withTable(Settings.Rows.STATES));
    this.exact = new FirstSamples();
    new LocalWorker(job).tally(0, exact.count(), new Tally(job.quantities()), exact);
  }

  /** A row of {@link #COLUMNS}, after about this many seconds of sampling. */
  private List<@Nullable Object> trial(Solver solver, double seconds, int threads) {
    Phase.report(solver::name);
    Optional<String> whyUnsupported =
        solver.whyUnsupported(Planning.problem(settings, subject.structure(), source));
    if (whyUnsupported.isPresent()) {
      return skipped(solver, whyUnsupported.get());
    }
    Job job;
    try {
      job = prepare(settings.withSolver(solver));
    } catch (BadInputException e) {
      return skipped(solver, String.valueOf(e.getMessage()));
    }
    var found = new FirstSamples();
    Round round = timeRounds(job, seconds, threads, found);
    Object chosen = job.method().get("solver");
    return Table.row(
        solver.name(),
        (double) round.tally.samples() / round.seconds,
        round.sweeps,
        found.distance(exact),
        source.rewardError(round.tally.errorBound()),
        round.tally.samples(),
        settings.gamma(),
        job.method().get("kernel"),
        solver.name().equals(chosen) ? null : "chose " + chosen);
  }

  private record Round(Tally tally, double seconds, double sweeps) {}

  /** Each round starts from sample 0. The early ones warm the JVM up and size the last. */
  private Round timeRounds(Job job, double seconds, int threads, FirstSamples found) {
    try (var jobThreads = new JobThreads(job, threads, Monitor.NONE, found)) {
      double left = seconds;
      long samples = Math.max(job.width(), found.count());
      while (true) {
        samples = Math.min(samples, mostSamples);
        var tally = new Tally(job.quantities());
        double sweepsBefore = jobThreads.sweeps();
        long start = System.nanoTime();
        jobThreads.extend(tally, samples, _ -> {});
        double taken = (double) (System.nanoTime() - start) / 1e9;
        left -= taken;
        if (left < taken) {
          double batches = (double) Math.ceilDiv(samples, job.width());
          return new Round(tally, taken, (jobThreads.sweeps() - sweepsBefore) / batches);
        }
        samples = (long) ((double) samples * Math.min(4, left / taken));
      }
    }
  }

  /** The POWER of the first few samples, taken as they are solved. */
  private final class FirstSamples implements BatchListener {
    private final int states = subject.model().mdp().stateCount();
    private final double[][] powers = new double[count()][states];

    int count() {
      return Math.clamp(Math.min(mostSamples, CHECKED_NUMBERS / states), 1, MAX_CHECKED_SAMPLES);
    }

    @Override
    public void measured(BatchEvaluator evaluator, long firstSample, int lanes) {
      for (int lane = 0; lane < lanes && firstSample + lane < powers.length; lane++) {
        evaluator.readSample(lane, new double[states], powers[(int) firstSample + lane]);
      }
    }

    double distance(FirstSamples other) {
      double largest = 0;
      for (int sample = 0; sample < powers.length; sample++) {
        for (int state = 0; state < states; state++) {
          largest =
              Math.max(largest, Math.abs(powers[sample][state] - other.powers[sample][state]));
        }
      }
      return largest;
    }
  }

  private Job prepare(Settings variant) {
    return Recipe.of(variant).prepare(subject);
  }

  private List<@Nullable Object> skipped(Solver solver, String reason) {
    return Table.row(solver.name(), null, null, null, null, null, settings.gamma(), null, reason);
  }
}
