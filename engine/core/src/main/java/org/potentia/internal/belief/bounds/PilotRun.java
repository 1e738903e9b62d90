package org.potentia.internal.belief.bounds;

import java.util.Arrays;
import org.potentia.internal.belief.Mixtures;
import org.potentia.internal.belief.StartBeliefs;
import org.potentia.internal.lanes.LaneArray;
import org.potentia.internal.reward.RewardSource;
import org.potentia.internal.solver.Structure;
import org.potentia.model.Mdp;

/** Tries a {@link BoundPlan} on a few samples, to see its gap, its cost and where play goes. */
final class PilotRun {
  static final int SAMPLES = 64;

  /** A few samples hold most of the gap, so it takes more to trust that its mean is small. */
  private static final int CONFIRMING_SAMPLES = 512;

  /** Play is followed for this many passes over the nodes. */
  private static final int PASSES = 24;

  /** Other samples will play otherwise, so every choice gets this share of its node's visits. */
  private static final double EXPLORATION = 0.05;

  private final BoundPlan boundPlan;
  private final Mdp mdp;
  private final ValueBounds valueBounds;

  /** How often each of the nodes' choices is taken. */
  final double[] uses;

  private final Mixtures.Mixer lowest;
  private final Mixtures.Mixer highest;

  // By root, of the samples' errors: half the gap between their bounds on POWER.
  private final double[] errorSums;
  private final double[] squareSums;
  private int samples;

  /** The passes that a sample takes over the nodes and over the controller. */
  final double upperSweeps;

  final double lowerSweeps;

  PilotRun(BoundPlan boundPlan, StartBeliefs roots, RewardSource source) {
    this.boundPlan = boundPlan;
    mdp = boundPlan.nodes().mdp();
    valueBounds = new ValueBounds(boundPlan, source, roots.pomdp().mdp().stateCount());
    uses = new double[mdp.choiceCount()];
    lowest = roots.bestChoices().mixer(valueBounds.rewards());
    highest = roots.bestChoices().mixer(valueBounds.rewards());
    errorSums = new double[roots.count()];
    squareSums = new double[roots.count()];
    while (samples < SAMPLES) {
      solveBatch();
      for (int lane = 0; lane < Math.min(SAMPLES, valueBounds.width()); lane++) {
        follow(lane, roots.count());
      }
    }
    int batches = samples / valueBounds.width();
    upperSweeps = valueBounds.batch().sweeps() / batches;
    lowerSweeps = (double) valueBounds.controllerSweeps() / batches;
  }

  /** The mean of the roots' {@code error_bound}. */
  double meanError() {
    return Arrays.stream(errorSums).average().orElseThrow() / samples;
  }

  /** Whether every root's {@code error_bound} would be within the tolerance, by a safe margin. */
  boolean meets(double tolerance) {
    while (samples < CONFIRMING_SAMPLES && worstError(0) <= tolerance) {
      solveBatch();
    }
    return worstError(3) <= tolerance;
  }

  /** The largest of the roots' mean errors, each raised by so many standard errors. */
  private double worstError(int margin) {
    double worst = 0;
    for (int root = 0; root < errorSums.length; root++) {
      double mean = errorSums[root] / samples;
      double variance = Math.max(0, squareSums[root] / samples - mean * mean);
      worst = Math.max(worst, mean + margin * Math.sqrt(variance / samples));
    }
    return worst;
  }

  private void solveBatch() {
    valueBounds.solve(samples);
    samples += valueBounds.width();
    LaneArray lower = lowest.apply(valueBounds.lower());
    LaneArray upper = highest.apply(valueBounds.upper());
    for (int root = 0; root < errorSums.length; root++) {
      for (int lane = 0; lane < valueBounds.width(); lane++) {
        double error = (upper.get(root, lane) - lower.get(root, lane)) / 2 + valueBounds.slack();
        errorSums[root] += error;
        squareSums[root] += error * error;
      }
    }
  }

  /** Follows one sample's best play under the upper bounds, after every first choice. */
  private void follow(int lane, int roots) {
    int[] policy = policy(lane);
    double[] waiting = new double[mdp.stateCount()];
    for (int choice : boundPlan.nodes().rootChoices()) {
      take(choice, 1.0 / roots, waiting);
    }
    double[] visits = new double[waiting.length];
    for (int pass = 0; pass < PASSES; pass++) {
      for (int node = 0; node < waiting.length; node++) {
        double mass = waiting[node];
        if (mass > 0) {
          waiting[node] = 0;
          visits[node] += mass;
          take(policy[node], mass, waiting);
        }
      }
    }
    for (int node = 0; node < visits.length; node++) {
      for (int choice = mdp.firstChoice(node); choice < mdp.endChoice(node); choice++) {
        uses[choice] += EXPLORATION * visits[node] / SAMPLES;
      }
    }
  }

  private void take(int choice, double mass, double[] waiting) {
    uses[choice] += mass / SAMPLES;
    double discounted = boundPlan.gamma() * mass;
    for (int t = mdp.firstTransition(choice); t < mdp.endTransition(choice); t++) {
      waiting[mdp.target(t)] += discounted * mdp.probability(t);
    }
  }

  private int[] policy(int lane) {
    double[] values = new double[mdp.stateCount()];
    Structure structure = boundPlan.nodes().structure();
    Arrays.setAll(values, node -> valueBounds.batch().values().get(structure.row(node), lane));
    int[] policy = new int[values.length];
    for (int node = 0; node < policy.length; node++) {
      double best = Double.NEGATIVE_INFINITY;
      for (int choice = mdp.firstChoice(node); choice < mdp.endChoice(node); choice++) {
        double next = mdp.expectation(choice, values);
        if (next > best) {
          best = next;
          policy[node] = choice;
        }
      }
    }
    return policy;
  }
}
