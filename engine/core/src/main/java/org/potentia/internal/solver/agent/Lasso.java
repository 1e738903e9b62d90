package org.potentia.internal.solver.agent;

import org.potentia.internal.solver.policy.Distribution;
import org.potentia.internal.solver.policy.Policy;
import org.potentia.model.Mdp;

/** Play that leaves nothing to chance: a path, and then a cycle for ever. */
final class Lasso {
  private static final int CHANCE = -1;

  private final Mdp mdp;
  private final double[] probabilities;
  private final int[] path;

  /** By state, its step on the path, if it is on it. */
  private final int[] stepOf;

  private int length;
  private int cycleStart;

  Lasso(Mdp mdp) {
    this.mdp = mdp;
    probabilities = new double[mdp.mostChoices()];
    path = new int[mdp.stateCount()];
    stepOf = path.clone();
  }

  /** Returns whether play from the state is a lasso. */
  boolean follow(Policy policy, int start) {
    length = 0;
    int state = start;
    while (state != CHANCE && !(stepOf[state] < length && path[stepOf[state]] == state)) {
      stepOf[state] = length;
      path[length++] = state;
      state = policy.read(state, probabilities) ? successor(state) : CHANCE;
    }
    cycleStart = state == CHANCE ? 0 : stepOf[state];
    return state != CHANCE;
  }

  private int successor(int state) {
    int next = CHANCE;
    for (int first = mdp.firstChoice(state), choice = first;
        choice < mdp.endChoice(state);
        choice++) {
      if (probabilities[choice - first] > 0) {
        int t = mdp.firstTransition(choice);
        if (t + 1 != mdp.endTransition(choice) || (next != CHANCE && next != mdp.target(t))) {
          return CHANCE;
        }
        next = mdp.target(t);
      }
    }
    return next;
  }

  /** At γ = 1, the long-run share of time. */
  void occupancy(double gamma, Distribution out) {
    double weight = 1;
    for (int step = 0; step < cycleStart && gamma < 1; step++, weight *= gamma) {
      out.add(path[step], (1 - gamma) * weight);
    }
    double lap = 0;
    for (int step = cycleStart; step < length; step++) {
      lap = 1 + gamma * lap;
    }
    weight /= lap;
    for (int step = cycleStart; step < length; step++, weight *= gamma) {
      out.add(path[step], weight);
    }
    out.addError((length + 1) * 0x1p-50);
  }

  /** The union of the events of the states that play is in by some step. */
  long events(long[] eventsOfState, int lastStep) {
    long met = 0;
    for (int step = 0; step < length && step <= lastStep; step++) {
      met |= eventsOfState[path[step]];
    }
    return met;
  }
}
