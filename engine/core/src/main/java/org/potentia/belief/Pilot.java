package org.potentia.belief;

import java.util.Arrays;
import org.potentia.lanes.LaneArray;
import org.potentia.model.Mdp;
import org.potentia.reward.RewardSource;
import org.potentia.solver.Structure;

/** Tries a {@link Scheme} on a few samples, to see its gap, its cost and where play goes. */
final class Pilot {
  static final int SAMPLES = 64;

  /** A few samples hold most of the gap, so it takes more to trust that its mean is small. */
  private static final int CONFIRMING_SAMPLES = 512;

  /** Play is followed for this many passes over the nodes. */
  private static final int PASSES = 24;

  /** Other samples will play otherwise, so every choice gets this share of its node's visits. */
  private static final double STRAY = 0.05;

  private final Scheme scheme;
  private final Mdp mdp;
  private final Bracket bracket;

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

  Pilot(Scheme scheme, Roots roots, RewardSource source) {
    this.scheme = scheme;
    mdp = scheme.nodes().mdp();
    bracket = new Bracket(scheme, source, roots.pomdp().mdp().stateCount());
    uses = new double[mdp.choiceCount()];
    lowest = roots.bestChoices().mixer(bracket.rewards());
    highest = roots.bestChoices().mixer(bracket.rewards());
    errorSums = new double[roots.count()];
    squareSums = new double[roots.count()];
    while (samples < SAMPLES) {
      solveBatch();
      for (int lane = 0; lane < Math.min(SAMPLES, bracket.width()); lane++) {
        follow(lane, roots.count());
      }
    }
    int batches = samples / bracket.width();
    upperSweeps = bracket.batch().sweeps() / batches;
    lowerSweeps = (double) bracket.controllerSweeps() / batches;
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
    bracket.solve(samples);
    samples += bracket.width();
    LaneArray lower = lowest.apply(bracket.lower());
    LaneArray upper = highest.apply(bracket.upper());
    for (int root = 0; root < errorSums.length; root++) {
      for (int lane = 0; lane < bracket.width(); lane++) {
        double error = (upper.get(root, lane) - lower.get(root, lane)) / 2 + bracket.slack();
        errorSums[root] += error;
        squareSums[root] += error * error;
      }
    }
  }

  /** Follows one sample's best play under the upper bounds, after every first choice. */
  private void follow(int lane, int roots) {
    int[] policy = policy(lane);
    double[] waiting = new double[mdp.stateCount()];
    for (int choice : scheme.nodes().rootChoices()) {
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
        uses[choice] += STRAY * visits[node] / SAMPLES;
      }
    }
  }

  private void take(int choice, double mass, double[] waiting) {
    uses[choice] += mass / SAMPLES;
    double discounted = scheme.gamma() * mass;
    for (int t = mdp.firstTransition(choice); t < mdp.endTransition(choice); t++) {
      waiting[mdp.target(t)] += discounted * mdp.probability(t);
    }
  }

  private int[] policy(int lane) {
    double[] values = new double[mdp.stateCount()];
    Structure structure = scheme.nodes().structure();
    Arrays.setAll(values, node -> bracket.batch().values().get(structure.row(node), lane));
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
