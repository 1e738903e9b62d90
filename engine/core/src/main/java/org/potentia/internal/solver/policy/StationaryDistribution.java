package org.potentia.internal.solver.policy;

import static org.potentia.internal.solver.policy.ReachedChain.ROUNDING;

import org.apache.commons.rng.core.source64.SplitMix64;

/**
 * Finds the stationary distribution of a closed component of a {@link ReachedChain}: by sweeps,
 * where those prove a bound sooner than elimination would finish.
 */
final class StationaryDistribution {
  /** The share of the flow that each sweep holds back, so that it cannot go round for ever. */
  private static final double DAMPING = 0.125;

  private final ReachedChain chain;
  private final ComponentSolver solver;
  private final double tolerance;
  private final double[] first;
  private final double[] second;

  // The component in hand, by position.
  private int from;
  private int to;

  StationaryDistribution(ReachedChain chain, ComponentSolver solver, double tolerance) {
    this.chain = chain;
    this.solver = solver;
    this.tolerance = tolerance;
    first = new double[chain.stateOf.length];
    second = first.clone();
  }

  /** Leaves the distribution in the solver's visits, with its error, or returns false. */
  boolean find(int component) {
    solver.take(component);
    from = chain.start(component);
    to = chain.start(component + 1);
    int pin = to - from > EliminationOrder.SMALL ? mostVisited() : chain.stateAt(to - 1);
    if (!(solver.sweeps() > 0 && iterate(pin)) && !solver.eliminateClosed(pin)) {
      return false;
    }
    double total = chain.sum(component, solver.visits);
    for (int at = from; at < to; at++) {
      solver.visits[chain.stateAt(at)] /= total;
    }
    return true;
  }

  /**
   * Lets mass circulate. A sweep's visits x have the residual xP - x that the sweep adds to the
   * mass, and no set's share is off by more than that times the longest mean time to reach a node.
   */
  private boolean iterate(int pin) {
    double longest = longestTimeTo(pin);
    double[] mass = first;
    double[] before = second;
    for (int at = from; at < to; at++) {
      mass[chain.stateAt(at)] = chain.stateAt(at) == pin ? 1 : 0;
    }
    for (int sweep = 0; sweep < solver.sweeps() && longest * ROUNDING < tolerance; sweep++) {
      for (int at = from; at < to; at++) {
        int node = chain.stateAt(at);
        before[node] = mass[node];
        solver.visits[node] = 0;
      }
      solver.push(mass, false);
      double residual = 0;
      double flow = 0;
      double total = 0;
      for (int at = from; at < to; at++) {
        int node = chain.stateAt(at);
        residual += Math.abs(mass[node] - before[node]);
        mass[node] += DAMPING * (before[node] - mass[node]);
        flow += solver.visits[node] * chain.outflow[node];
        total += solver.visits[node];
      }
      double bound = longest * (residual + ROUNDING * (to - from) * flow) / total;
      if (bound <= tolerance) {
        solver.error += bound;
        return true;
      }
    }
    return false;
  }

  /**
   * A bound on the mean time from any node to this one. After each sweep a node's time is at most
   * what it has spent so far, plus its chance of still being away times the bound (Quatmann and
   * Katoen, 2018).
   */
  private double longestTimeTo(int pin) {
    double[] spent = first;
    double[] away = second;
    for (int at = from; at < to; at++) {
      spent[chain.stateAt(at)] = 0;
      away[chain.stateAt(at)] = chain.stateAt(at) == pin ? 0 : 1;
    }
    double bound = Double.POSITIVE_INFINITY;
    for (int sweep = 0; sweep < solver.sweeps() / 2; sweep++) {
      double longest = 0;
      for (int k = from; k < to; k++) {
        int node = chain.stateAt(sweep % 2 == 0 ? k : from + to - 1 - k);
        if (node != pin) {
          spent[node] = (1 + chain.moves.times(node, spent)) / chain.outflow[node];
          away[node] = chain.moves.times(node, away) / chain.outflow[node];
          double arrived = 1 - away[node] - ROUNDING * solver.entries * (sweep + 1);
          longest = Math.max(longest, spent[node] / Math.max(0, arrived));
        }
      }
      if (longest < Double.POSITIVE_INFINITY && longest > bound / 2) {
        return Math.min(bound, longest);
      }
      bound = longest;
    }
    return bound;
  }

  /** The node that a walk passes most often. Any will do, but times to this one are short. */
  private int mostVisited() {
    for (int at = from; at < to; at++) {
      first[chain.stateAt(at)] = 0;
    }
    var random = new SplitMix64(0L);
    int node = chain.stateAt(from);
    int most = node;
    for (int step = from; step < to; step++) {
      node = chain.leave(node, random);
      most = ++first[node] > first[most] ? node : most;
    }
    return most;
  }
}
