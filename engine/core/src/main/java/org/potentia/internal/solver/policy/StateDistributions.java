package org.potentia.internal.solver.policy;

import static org.potentia.internal.solver.policy.ReachedChain.ROUNDING;

import java.util.function.IntPredicate;
import java.util.function.IntToLongFunction;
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

  private final ReachedChain chain;
  private final ComponentSolver solver;
  private final StationaryDistribution stationary;
  private final Arrivals arrivals;

  /** By node. */
  private final double[] mass;

  /**
   * Makes a workspace.
   *
   * @param tolerance what stopping an iteration may add to the error of a probability
   */
  public StateDistributions(Structure structure, double tolerance) {
    this.chain = new ReachedChain(structure.mdp());
    this.solver = new ComponentSolver(chain, structure, tolerance / 2);
    this.stationary = new StationaryDistribution(chain, solver, tolerance / 2);
    mass = new double[structure.mdp().stateCount()];
    arrivals = new Arrivals(chain, mass, tolerance);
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
    out.addError(chain.inputError(policy, 1 / (1 - gamma)));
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
        settle(component, chain.sum(component, mass), out);
      } else if (fate != ReachedChain.MIXED) {
        mass[chain.stateAt(chain.start(fate))] += chain.sum(component, mass);
      } else {
        if (random != null) {
          walkOut(component, random, out);
        }
        pass(component, out);
      }
    }
    out.addError(chain.inputError(policy, Double.POSITIVE_INFINITY));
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
    arrivals.follow(policy, targets, steps, out);
    return true;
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
      if (chain.isTrap(node)) {
        out.addRemainder(mass[node]);
        return false;
      }
      solver.visits[node] = mass[node] / chain.outflow[node];
      chain.moves.spread(node, solver.visits[node], mass);
      return mass[node] > 0;
    }
    if (chain.sum(component, mass) == 0) {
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
    } else if (stationary.find(component)) {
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
    double total = to - from > EliminationOrder.SMALL ? chain.sum(component, mass) : 0;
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
        step < steps && chain.tarjan.component[node] == component && !chain.isTrap(node);
        step++) {
      node = chain.leave(node, random);
    }
    mass[node] += total;
    out.addError(ROUNDING * STEPS_PER_NODE * chain.moves.size());
  }

  private void put(int node, double share, Distribution out) {
    if (chain.undecided[node]) {
      out.addRemainder(share);
    } else {
      out.add(chain.stateOf[node], share);
    }
  }
}
