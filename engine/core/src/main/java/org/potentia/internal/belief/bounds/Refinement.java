package org.potentia.internal.belief.bounds;

import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.potentia.belief.BeliefSettings;
import org.potentia.estimate.Settings;
import org.potentia.internal.belief.NodeMdp;
import org.potentia.internal.belief.StartBeliefs;
import org.potentia.internal.reward.RewardSource;

/**
 * Chooses the beliefs for a POMDP whose own do not close. It adds more in rounds, until a {@link
 * PilotRun} finds the mean gap within the tolerance or the budget is spent. Every budget is a
 * count.
 */
public final class Refinement {
  // The default budget for the lower bound of each sample, in multiply-adds of floats: the least,
  // what each term of the model adds to it, and the most.
  private static final double LEAST_WORK = 3.5e5;
  private static final double WORK_PER_TERM = 150;
  private static final double MAX_WORK = 2e6;

  /** The default budget for choosing the beliefs, likewise. */
  private static final double PLANNING_WORK = 3e8;

  /** The upper bound gains less from further work, so it gets only this share of the lower's. */
  private static final double UPPER_SHARE = 0.4;

  // A round doubles the beliefs added so far, but adds at least so many, and a share of the first
  // set.
  private static final int LEAST_GROWTH = 16;
  private static final double LEAST_GROWTH_SHARE = 0.25;

  /** A round that could add less than this would not be worth its cost. */
  private static final double SMALLEST_GROWTH = 1.2;

  /** Solving more finely than this share of the gap would hardly show. */
  private static final double ACCURACY_SHARE = 0.07;

  private static final double FIRST_ACCURACY = 1e-3;

  /** With a budget of beliefs, the controller may have this many terms for each of the nodes'. */
  private static final int CONTROLLER_TERMS = 4;

  private final StartBeliefs roots;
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
  public Refinement(
      StartBeliefs roots,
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
    this.sampleWork = Math.min(MAX_WORK, LEAST_WORK + WORK_PER_TERM * terms);
  }

  public BoundPlan run() {
    double accuracy = Math.max(FIRST_ACCURACY, tolerance / 3);
    double controllerTerms = 0;
    for (int round = 1; ; round++) {
      NodeMdp nodes = beliefs.mdp();
      ControllerBeliefs landmarks = landmarks(nodes, controllerTerms);
      var controller = new Controller(regions, roots, landmarks);
      double defect = beliefs.defect() / (1 - settings.gamma());
      BoundPlan boundPlan =
          BoundPlan.of(nodes, controller, Math.max(accuracy, 2 * defect), defect, settings, source);
      // Fresh samples each round, and the same whatever the run's seed.
      var pilot = new PilotRun(boundPlan, roots, new RewardSource(source.sampler(), -round, false));
      if (accuracy <= tolerance && pilot.meets(tolerance)) {
        return boundPlan;
      }
      double termCost = (double) boundPlan.plan().type().bytes() / Float.BYTES;
      double upperWork = termCost * pilot.upperSweeps * nodes.mdp().transitionCount();
      double lowerWork = termCost * pilot.lowerSweeps * (double) controller.terms();
      double finer = Math.max(tolerance / 3, ACCURACY_SHARE * pilot.meanError());
      planningWork += PilotRun.SAMPLES * upperWork + (double) landmarks.work();
      boolean grown = beliefs.grow(pilot.uses, room(upperWork));
      // The first round had seen no play, on which to build a controller.
      if (!grown && finer > accuracy / 4 && round > 1) {
        return boundPlan;
      }
      accuracy = finer;
      controllerTerms = (double) landmarks.terms() * sampleWork / lowerWork;
    }
  }

  /** How many beliefs the next round may add. */
  private int room(double upperWork) {
    int added = beliefs.size() - firstSize;
    int wanted = Math.max(added, Math.max(LEAST_GROWTH, (int) (LEAST_GROWTH_SHARE * firstSize)));
    int left = Objects.requireNonNullElse(budget, BeliefSettings.MAX_BELIEFS) - added;
    if (budget != null) {
      return Math.min(wanted, left);
    }
    double affordable = UPPER_SHARE * sampleWork / upperWork;
    return affordable < SMALLEST_GROWTH || planningWork + (double) beliefs.work() > PLANNING_WORK
        ? 0
        : (int) Math.min(Math.min(wanted, left), (affordable - 1) * beliefs.size());
  }

  private ControllerBeliefs landmarks(NodeMdp nodes, double affordableTerms) {
    double matching = (double) CONTROLLER_TERMS * nodes.mdp().transitionCount();
    double terms = budget == null ? affordableTerms : Math.max(matching, affordableTerms);
    return new ControllerBeliefs(regions, beliefs.visited(), beliefs.size(), terms);
  }
}
