package org.potentia.belief;

import java.util.Arrays;
import org.potentia.lanes.LaneArray;
import org.potentia.model.Mdp;
import org.potentia.reward.RewardSource;
import org.potentia.solver.Structure;

/** Tries a {@link Scheme} on a few samples, to see its gap, its cost and where play goes. */
final class Pilot {
  static final int SAMPLES = 64;

  /** Play is followed for this many passes over the nodes. */
  private static final int PASSES = 24;

  /** Other samples will play otherwise, so every choice gets this share of its node's visits. */
  private static final double STRAY = 0.05;

  private final Scheme scheme;
  private final Mdp mdp;
  private final Bracket bracket;

  /** How often each of the nodes' choices is taken. */
  final double[] uses;

  /** Half the gap between the bounds on POWER: its mean, and its largest. */
  double meanError;

  double largestError;

  /** The passes that a sample takes over the nodes and over the controller. */
  final double upperSweeps;

  final double lowerSweeps;

  Pilot(Scheme scheme, Roots roots, RewardSource source) {
    this.scheme = scheme;
    mdp = scheme.nodes().mdp();
    bracket = new Bracket(scheme, source, roots.pomdp().mdp().stateCount());
    uses = new double[mdp.choiceCount()];
    Mixtures.Mixer lowest = roots.bestChoices().mixer(bracket.rewards());
    Mixtures.Mixer highest = roots.bestChoices().mixer(bracket.rewards());
    int batches = Math.ceilDiv(SAMPLES, bracket.width());
    for (int batch = 0; batch < batches; batch++) {
      bracket.solve((long) batch * bracket.width());
      LaneArray lower = lowest.apply(bracket.lower());
      LaneArray upper = highest.apply(bracket.upper());
      for (int lane = 0; lane < Math.min(SAMPLES, bracket.width()); lane++) {
        follow(lane, roots.count());
        for (int root = 0; root < roots.count(); root++) {
          double error = (upper.get(root, lane) - lower.get(root, lane)) / 2 + bracket.slack();
          meanError += error / SAMPLES / roots.count();
          largestError = Math.max(largestError, error);
        }
      }
    }
    upperSweeps = bracket.batch().sweeps() / batches;
    lowerSweeps = (double) bracket.controllerSweeps() / batches;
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
