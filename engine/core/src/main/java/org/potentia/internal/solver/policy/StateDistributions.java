package org.potentia.internal.solver.policy;

import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.apache.commons.rng.UniformRandomProvider;
import org.jspecify.annotations.Nullable;
import org.potentia.internal.solver.Structure;

/**
 * One thread's means to solve for where a {@link Policy} leads, from a start in which no state
 * comes twice. Mass flows through the components of the {@link ReachedChain} in turn.
 */
public final class StateDistributions {
  /** While play stays no longer than this, weights that underflow cannot matter. */
  public static final double LONGEST_STAY = 1e250;

  /** A walk through a component gives up after this many steps for each of its nodes. */
  private static final int STEPS_PER_NODE = 16;

  private static final double ROUNDING = 0x1p-51;

  private final ReachedChain chain;
  private final ComponentSolver solver;
  private final double tolerance;

  /** By node. */
  private final double[] mass;

  private final double[] next;

  /**
   * Makes a workspace.
   *
   * @param tolerance what stopping an iteration may add to the error of a probability
   */
  public StateDistributions(Structure structure, double tolerance) {
    this.chain = new ReachedChain(structure.mdp());
    this.solver = new ComponentSolver(chain, structure, tolerance / 2);
    this.tolerance = tolerance;
    mass = new double[structure.mdp().stateCount()];
    next = mass.clone();
  }

  /**
   * Adds the occupancy (1-γ) Σ γ^t P(s_t), for γ below 1.
   *
   * @return false, with nothing done, if play can reach more states than the limit
   */
  public boolean occupancy(
      Policy policy, Distribution start, double gamma, int limit, Distribution out) {
    if (!begin(policy, start, gamma, _ -> false, limit)) {
      return false;
    }
    for (int component = chain.components - 1; component >= 0; component--) {
      if (pass(component, out)) {
        for (int at = chain.start(component); at < chain.start(component + 1); at++) {
          int node = chain.stateAt(at);
          put(node, (1 - gamma) * solver.visits[node], out);
        }
      }
    }
    addInputError(policy, 1 / (1 - gamma), out);
    return true;
  }

  /**
   * Adds the long-run share of time in each state. A state may be given the share of another of its
   * kind.
   *
   * @param stops the states that are to be absorbing
   * @param random with it, the result is only right on average: a walk picks the way out of a large
   *     component
   */
  public void longRun(
      Policy policy,
      Distribution start,
      IntPredicate stops,
      IntToLongFunction kinds,
      @Nullable UniformRandomProvider random,
      Distribution out) {
    begin(policy, start, 1, stops, Integer.MAX_VALUE);
    chain.findFates(kinds);
    for (int component = chain.components - 1; component >= 0; component--) {
      int fate = chain.fate(component);
      if (fate == component) {
        settle(component, gather(component), out);
      } else if (fate != ReachedChain.MIXED) {
        mass[chain.stateAt(chain.start(fate))] += gather(component);
      } else {
        if (random != null) {
          walkOut(component, random, out);
        }
        pass(component, out);
      }
    }
    addInputError(policy, Double.POSITIVE_INFINITY, out);
  }

  /**
   * Adds the chance of first being in each of the targets by some step.
   *
   * @return false, with nothing done, if play can reach more states than the limit
   */
  public boolean arrivals(
      Policy policy,
      Distribution start,
      IntPredicate targets,
      int steps,
      int limit,
      Distribution out) {
    if (!begin(policy, start, 1, targets, limit)) {
      return false;
    }
    chain.findFates(state -> targets.test(state) ? 1 : 0);
    int step = 0;
    for (; step < steps; step++) {
      // What has not stopped, and might yet.
      double live = step % 16 == 0 ? live(targets) : 1;
      if (live <= tolerance / 1024) {
        out.addError(live);
        break;
      }
      advance(out);
    }
    for (int node = 0; node < chain.size; node++) {
      if (targets.test(chain.stateOf[node])) {
        out.add(chain.stateOf[node], mass[node]);
      }
    }
    out.addError(2 * step * chain.relativeError(policy) + ROUNDING * step * chain.size);
    return true;
  }

  /** Finds each state's long-run mean of rewards in [0, 1], and returns a bound on the error. */
  public double gains(Policy policy, double[] rewards, double[] gains) {
    // Starting everywhere makes each node's number its state's.
    begin(
        policy,
        Distribution.even(IntStream.range(0, gains.length).toArray()),
        1,
        _ -> false,
        Integer.MAX_VALUE);
    chain.findFates(state -> state);
    Arrays.fill(gains, 0.5);
    double closedError = 0;
    double openError = 0;
    for (int component = 0; component < chain.components; component++) {
      int from = chain.start(component);
      int to = chain.start(component + 1);
      int fate = chain.fate(component);
      if (fate == ReachedChain.MIXED) {
        openError += solver.solveBackward(component, gains) ? solver.error : 1;
        continue;
      }
      double gain = gains[chain.stateAt(chain.start(fate))];
      if (fate == component) {
        if (chain.undecided[chain.stateAt(from)] || !solver.findStationary(component)) {
          return 1;
        }
        closedError = Math.max(closedError, solver.error);
        gain = 0;
        for (int at = from; at < to; at++) {
          gain += solver.visits[chain.stateAt(at)] * rewards[chain.stateAt(at)];
        }
      }
      for (int at = from; at < to; at++) {
        gains[chain.stateAt(at)] = gain;
      }
    }
    return Math.min(1, closedError + openError + inputError(policy, Double.POSITIVE_INFINITY));
  }

  private boolean begin(
      Policy policy, Distribution start, double gamma, IntPredicate stops, int limit) {
    if (!chain.explore(policy, start, gamma, stops, limit)) {
      return false;
    }
    for (int node = 0; node < chain.size; node++) {
      mass[node] = node < start.size() ? start.mass(node) : 0;
    }
    return true;
  }

  /** Returns whether any mass went through the open component, whose visits are then found. */
  private boolean pass(int component, Distribution out) {
    int node = chain.stateAt(chain.start(component));
    if (chain.start(component + 1) - chain.start(component) == 1) {
      if (solver.isTrap(node)) {
        out.addRemainder(mass[node]);
        return false;
      }
      solver.visits[node] = mass[node] / chain.outflow[node];
      chain.moves.spread(node, solver.visits[node], mass);
      return mass[node] > 0;
    }
    if (gather(component) == 0) {
      return false;
    }
    out.addRemainder(solver.pass(component, mass));
    out.addError(solver.error);
    return true;
  }

  private void settle(int component, double total, Distribution out) {
    int from = chain.start(component);
    int to = chain.start(component + 1);
    if (total == 0) {
      return;
    }
    if (to - from == 1 || chain.isUniform(component)) {
      put(chain.stateAt(from), total, out);
    } else if (solver.findStationary(component)) {
      for (int at = from; at < to; at++) {
        put(chain.stateAt(at), total * solver.visits[chain.stateAt(at)], out);
      }
      out.addError(total * solver.error);
    } else {
      out.addRemainder(total);
    }
  }

  /**
   * Moves all of a large component's mass along one walk. A walk that gives up leaves it to be
   * solved for from where it stands, so the mean stays right.
   */
  private void walkOut(int component, UniformRandomProvider random, Distribution out) {
    int from = chain.start(component);
    int to = chain.start(component + 1);
    double total = to - from > ComponentSolver.SMALL ? gather(component) : 0;
    if (total == 0) {
      return;
    }
    double left = total * random.nextDouble();
    int node = -1;
    for (int at = from; at < to; at++) {
      int candidate = chain.stateAt(at);
      node = left >= 0 && mass[candidate] > 0 ? candidate : node;
      left -= mass[candidate];
      mass[candidate] = 0;
    }
    long steps = (long) STEPS_PER_NODE * (to - from);
    for (long step = 0;
        step < steps && chain.tarjan.component[node] == component && !solver.isTrap(node);
        step++) {
      node = solver.leave(node, random);
    }
    mass[node] += total;
    out.addError(ROUNDING * STEPS_PER_NODE * chain.moves.size());
  }

  private double gather(int component) {
    double total = 0;
    for (int at = chain.start(component); at < chain.start(component + 1); at++) {
      total += mass[chain.stateAt(at)];
    }
    return total;
  }

  private void put(int node, double share, Distribution out) {
    if (chain.undecided[node]) {
      out.addRemainder(share);
    } else {
      out.add(chain.stateOf[node], share);
    }
  }

  private double live(IntPredicate targets) {
    double live = 0;
    for (int node = 0; node < chain.size; node++) {
      int fate = chain.fate(chain.tarjan.component[node]);
      boolean misses =
          fate != ReachedChain.MIXED
              && chain.isUniform(fate)
              && !targets.test(chain.stateOf[chain.stateAt(chain.start(fate))]);
      live += misses || targets.test(chain.stateOf[node]) ? 0 : mass[node];
    }
    return live;
  }

  private void advance(Distribution out) {
    for (int node = 0; node < chain.size; node++) {
      next[node] = chain.undecided[node] ? 0 : mass[node] * Math.max(0, 1 - chain.outflow[node]);
      out.addRemainder(chain.undecided[node] ? mass[node] : 0);
    }
    for (int node = 0; node < chain.size; node++) {
      chain.moves.spread(node, mass[node], next);
    }
    System.arraycopy(next, 0, mass, 0, chain.size);
  }

  private void addInputError(Policy policy, double horizon, Distribution out) {
    out.addError(inputError(policy, horizon));
  }

  /** Errors in the moves count once for each step of the horizon, or twice for each node. */
  private double inputError(Policy policy, double horizon) {
    return Math.expm1(2 * Math.min(horizon, chain.size) * chain.relativeError(policy))
        + ROUNDING * (chain.moves.size() + chain.size);
  }
}
