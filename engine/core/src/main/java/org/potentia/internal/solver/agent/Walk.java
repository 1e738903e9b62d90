package org.potentia.internal.solver.agent;

import org.apache.commons.rng.UniformRandomProvider;
import org.potentia.internal.solver.policy.Distribution;
import org.potentia.internal.solver.policy.Policy;
import org.potentia.model.Mdp;

/** Simulates a policy. Its results are right on average. */
final class Walk {
  /** As a next state, that the call is undecided. */
  private static final int UNDECIDED = -1;

  /** A walk spreads its weight over at most this many horizons, which leaves 2% of it. */
  private static final double HORIZONS = 4;

  private final Mdp mdp;
  private final double[] probabilities;

  /** Whose probabilities those are in this walk. Play often stays where it is. */
  private int stateRead;

  Walk(Mdp mdp) {
    this.mdp = mdp;
    probabilities = new double[mdp.mostChoices()];
  }

  /**
   * Gives each of the first steps its own weight, for as long as that costs little beside solving
   * the sample. The rest of the weight goes to the state at a geometric time after them.
   */
  void occupancy(
      Policy policy, int start, double gamma, UniformRandomProvider random, Distribution out) {
    int weighted = (int) Math.min(HORIZONS / (1 - gamma), mdp.stateCount() / 8.0);
    stateRead = UNDECIDED;
    double weight = 1;
    int state = start;
    for (int step = 0; step < weighted && state != UNDECIDED; step++, weight *= gamma) {
      out.add(state, (1 - gamma) * weight);
      state = step(policy, state, random);
    }
    long rest = (long) (StrictMath.log(1 - random.nextDouble()) / StrictMath.log(gamma));
    for (; rest > 0 && state != UNDECIDED; rest--) {
      state = step(policy, state, random);
    }
    if (state == UNDECIDED) {
      out.addRemainder(weight);
    } else {
      out.add(state, weight);
    }
    out.addError(error(policy, 1 / (1 - gamma)));
  }

  /** Finds which events play is in by some step, and returns a bound on the bias. */
  double reach(
      Policy policy,
      int start,
      long[] eventsOfState,
      int lastStep,
      UniformRandomProvider random,
      double[] least,
      double[] most) {
    stateRead = UNDECIDED;
    long all = -1L >>> -least.length;
    long met = eventsOfState[start];
    int state = start;
    for (int step = 0; step < lastStep && met != all && state != UNDECIDED; step++) {
      state = step(policy, state, random);
      met |= state == UNDECIDED ? 0 : eventsOfState[state];
    }
    for (int event = 0; event < least.length; event++) {
      least[event] = (double) (met >>> event & 1);
      most[event] = state == UNDECIDED ? 1 : least[event];
    }
    return error(policy, lastStep);
  }

  /** The bias from the policy's error, and from drawing in doubles. */
  private double error(Policy policy, double steps) {
    return Math.min(1, steps * (policy.relativeError() + (mdp.stateCount() + 64.0) * 0x1p-52));
  }

  private int step(Policy policy, int state, UniformRandomProvider random) {
    if (state != stateRead && !policy.read(state, probabilities)) {
      return UNDECIDED;
    }
    stateRead = state;
    double left = random.nextDouble();
    int next = state;
    for (int first = mdp.firstChoice(state), choice = first;
        choice < mdp.endChoice(state);
        choice++) {
      double share = probabilities[choice - first];
      for (int t = mdp.firstTransition(choice); share > 0 && t < mdp.endTransition(choice); t++) {
        next = mdp.target(t);
        left -= share * mdp.probability(t);
        if (left < 0) {
          return next;
        }
      }
    }
    return next;
  }
}
