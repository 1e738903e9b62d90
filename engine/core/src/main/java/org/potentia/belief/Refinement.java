package org.potentia.belief;

import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.potentia.estimate.Settings;
import org.potentia.reward.RewardSource;

/**
 * Chooses the beliefs for a POMDP whose own do not close. It adds more in rounds, until a {@link
 * Pilot} finds the bounds within the tolerance or the budget is spent. Every budget is a count.
 */
final class Refinement {
  // The default budget for each bound of each sample, in multiply-adds of floats: the least, what
  // each term of the model adds to it, and the most.
  private static final double LEAST_WORK = 5e5;
  private static final double WORK_PER_TERM = 400;
  private static final double MOST_WORK = 3e6;

  /** The default budget for choosing the beliefs, likewise. */
  private static final double PLANNING_WORK = 2e9;

  /** The upper bounds gain less from further work, so they take only this share of theirs. */
  private static final double UPPER_SHARE = 0.6;

  private static final double GROWTH = 2;
  private static final int LEAST_GROWTH = 16;

  /** A round that could add less than this would not be worth its cost. */
  private static final double SMALLEST_GROWTH = 1.2;

  /** Solving more finely than this share of the gap would hardly show. */
  private static final double ACCURACY_SHARE = 0.05;

  private static final double FIRST_ACCURACY = 1e-3;

  /** With a budget of beliefs, the controller may have this many terms for each of the nodes'. */
  private static final int CONTROLLER_TERMS = 4;

  private final Roots roots;
  private final Settings settings;
  private final RewardSource source;
  private final double tolerance;
  private final @Nullable Integer budget;
  private final BeliefSet beliefs;
  private final Regions regions;
  private final int firstSize;
  private final double sampleWork;
  private double planningWork;

  /** Takes the most beliefs to add; with none, the default budgets of work apply. */
  Refinement(
      Roots roots,
      Settings settings,
      RewardSource source,
      double tolerance,
      @Nullable Integer budget) {
    this.roots = roots;
    this.settings = settings;
    this.source = source;
    this.tolerance = tolerance;
    this.budget = budget;
    this.beliefs = new BeliefSet(roots);
    this.regions = new Regions(roots.pomdp());
    this.firstSize = beliefs.size();
    double terms = IntStream.range(0, regions.members.length).mapToLong(regions::terms).sum();
    this.sampleWork = Math.min(MOST_WORK, LEAST_WORK + WORK_PER_TERM * terms);
  }

  Scheme run() {
    double accuracy = Math.max(FIRST_ACCURACY, tolerance / 3);
    double controllerTerms = sampleWork / (30 + 3 / (1 - settings.gamma()));
    for (int round = 1; ; round++) {
      Scheme scheme = scheme(accuracy, controllerTerms);
      // Fresh samples each round, and the same whatever the run's seed.
      var pilot = new Pilot(scheme, roots, new RewardSource(source.sampler(), -round, false));
      if (pilot.largestError <= tolerance) {
        return scheme;
      }
      double termCost = (double) scheme.plan().type().bytes() / Float.BYTES;
      double upperWork = termCost * pilot.upperSweeps * scheme.nodes().mdp().transitionCount();
      double finer = Math.max(tolerance / 3, ACCURACY_SHARE * pilot.meanError);
      boolean grown = beliefs.grow(pilot.uses, room(upperWork));
      if (!grown && finer > accuracy / 4) {
        return scheme;
      }
      accuracy = finer;
      controllerTerms = sampleWork / (termCost * pilot.lowerSweeps);
      planningWork += Pilot.SAMPLES * upperWork;
    }
  }

  /** How many beliefs the next round may add. */
  private int room(double upperWork) {
    int added = beliefs.size() - firstSize;
    int wanted = Math.max(LEAST_GROWTH, (int) ((GROWTH - 1) * added));
    int left = Objects.requireNonNullElse(budget, BeliefSettings.MOST_BELIEFS) - added;
    if (budget != null) {
      return Math.min(wanted, left);
    }
    double affordable = UPPER_SHARE * sampleWork / upperWork;
    return affordable < SMALLEST_GROWTH || planningWork + (double) beliefs.work() > PLANNING_WORK
        ? 0
        : (int) Math.min(Math.min(wanted, left), (affordable - 1) * beliefs.size());
  }

  private Scheme scheme(double accuracy, double controllerTerms) {
    NodeMdp nodes = beliefs.mdp();
    double terms = budget == null ? 0 : (double) CONTROLLER_TERMS * nodes.mdp().transitionCount();
    var controller =
        new Controller(regions, roots, beliefs.byVisits(), (long) Math.max(terms, controllerTerms));
    planningWork += (double) controller.work();
    double defect = beliefs.defect() / (1 - settings.gamma());
    return Scheme.of(nodes, controller, Math.max(accuracy, 2 * defect), defect, settings, source);
  }
}
