package org.potentia.internal.solver.policy;

import it.unimi.dsi.fastutil.ints.IntArrays;
import org.apache.commons.rng.UniformRandomProvider;
import org.apache.commons.rng.core.source64.SplitMix64;
import org.potentia.internal.solver.Structure;

/**
 * Finds the visits to the nodes of one strongly connected component of a {@link ReachedChain}: by
 * {@link Elimination}, or by Gauss-Seidel sweeps where that would fill the matrix. Arrays are by
 * node.
 *
 * <p>The bounds rest on the Markov chain tree theorem: changing one row's moves by a share e moves
 * every probability by at most a share 2e (O'Cinneide, 1993). Each rounding is such a change.
 */
final class ComponentSolver {
  /** In a component this small, any order of elimination will do. */
  static final int SMALL = 24;

  /** Sweeps are tried first where elimination would cost more than this many. */
  private static final double FEW_SWEEPS = 400;

  private static final double MOST_SWEEPS = 10_000;

  /** The most multiply-adds for one component of one sample. */
  private static final double MOST_WORK = 2e9;

  /** The share of the flow that each sweep holds back, so that it cannot go round for ever. */
  private static final double DAMPING = 0.125;

  private static final double ROUNDING = 0x1p-51;

  /** What the last call found. */
  final double[] visits;

  /** A bound on the error that the last call added to any probability. */
  double error;

  private final ReachedChain chain;
  private final SparseRows moves;
  private final Structure structure;
  private final double tolerance;
  private final Elimination elimination;
  private final double[] first;
  private final double[] second;

  // The component in hand, by position.
  private int from;
  private int to;
  private double entries;
  private double eliminationWork;
  private boolean hasTrap;

  ComponentSolver(ReachedChain chain, Structure structure, double tolerance) {
    this.chain = chain;
    this.moves = chain.moves;
    this.structure = structure;
    this.tolerance = tolerance;
    visits = new double[chain.stateOf.length];
    first = visits.clone();
    second = visits.clone();
    elimination = new Elimination(chain, visits.length);
  }

  /**
   * Passes the mass on an open component's nodes through it, to the nodes that it leads to.
   *
   * @return the mass that could not be followed
   */
  double pass(int component, double[] mass) {
    take(component);
    for (int at = from; at < to; at++) {
      visits[chain.stateAt(at)] = 0;
    }
    double left = sum(mass);
    double goal = tolerance * left;
    for (int sweep = 0; sweep < sweeps() && left > goal; sweep++) {
      push(mass, sweep % 2 == 1);
      left = sum(mass);
      error += ROUNDING * entries;
    }
    if (left <= goal) {
      error += left;
      return 0;
    }
    if (!factor(false)) {
      return left;
    }
    elimination.solveForward(from, to, false, mass, visits);
    return 0;
  }

  /** Finds a closed component's stationary distribution, or returns false. */
  boolean findStationary(int component) {
    take(component);
    int pin = to - from > SMALL ? mostVisited() : chain.stateAt(to - 1);
    if (sweeps() > 0 && iterateStationary(pin)) {
      return true;
    }
    order(pin);
    for (int at = from; at < to; at++) {
      visits[chain.stateAt(at)] = 0;
      first[chain.stateAt(at)] = 0;
    }
    if (!factor(true)) {
      return false;
    }
    elimination.solveForward(from, to, true, first, visits);
    normalise();
    return true;
  }

  /** Sets the values of an open component from those of the nodes that it leads to. */
  boolean solveBackward(int component, double[] values) {
    take(component);
    if (!factor(false)) {
      return false;
    }
    for (int at = from; at < to; at++) {
      first[chain.stateAt(at)] = 0;
    }
    elimination.solve(from, to, false, first, values);
    return true;
  }

  private void take(int component) {
    from = chain.start(component);
    to = chain.start(component + 1);
    error = 0;
    entries = 0;
    hasTrap = false;
    for (int at = from; at < to; at++) {
      entries += moves.length(chain.stateAt(at));
      hasTrap |= isTrap(chain.stateAt(at));
    }
    eliminationWork = 0;
    if (isTangled()) {
      double dense = Math.min(structure.dissection().widestCut, to - from);
      eliminationWork = dense * dense * dense / 3;
    }
  }

  /** Whether the node is left so seldom that its moves cannot be trusted to say whereto. */
  boolean isTrap(int node) {
    return chain.outflow[node] * StateDistributions.LONGEST_STAY < 1;
  }

  /** Whether the order of elimination matters. A cycle is in order already. */
  private boolean isTangled() {
    return to - from > SMALL && entries > to - from + 1;
  }

  /** How many to try before elimination. */
  private double sweeps() {
    double sweeps = Math.min(MOST_SWEEPS, Math.min(eliminationWork, MOST_WORK) / entries);
    return sweeps > FEW_SWEEPS && !hasTrap ? sweeps : 0;
  }

  /** Orders the component for elimination, with any pinned node last. */
  private void order(int pin) {
    if (isTangled()) {
      int[] place = structure.dissection().place;
      int[] states = chain.stateOf;
      IntArrays.quickSort(
          chain.tarjan.members,
          from,
          to,
          (a, b) ->
              a == pin || b == pin
                  ? Boolean.compare(a == pin, b == pin)
                  : place[states[a]] - place[states[b]]);
    }
  }

  private boolean factor(boolean closed) {
    if (eliminationWork > MOST_WORK) {
      return false;
    }
    if (!closed) {
      order(-1);
    }
    elimination.factorAlone(from, to);
    error += ROUNDING * (double) (elimination.work() + to - from);
    return elimination.longestStay(from, closed ? to - 1 : to) < StateDistributions.LONGEST_STAY;
  }

  /** Moves each node's mass in turn to its visits and to the nodes that it leads to. */
  private void push(double[] mass, boolean upward) {
    for (int k = from; k < to; k++) {
      int node = chain.stateAt(upward ? k : from + to - 1 - k);
      double count = mass[node] / chain.outflow[node];
      mass[node] = 0;
      visits[node] += count;
      moves.spread(node, count, mass);
    }
  }

  /**
   * Lets mass circulate. A sweep's visits x have the residual xP - x that the sweep adds to the
   * mass, and no set's share is off by more than that times the longest mean time to reach a node.
   */
  private boolean iterateStationary(int pin) {
    double longest = longestTimeTo(pin);
    double[] mass = first;
    double[] before = second;
    for (int at = from; at < to; at++) {
      mass[chain.stateAt(at)] = chain.stateAt(at) == pin ? 1 : 0;
    }
    for (int sweep = 0; sweep < sweeps() && longest * ROUNDING < tolerance; sweep++) {
      for (int at = from; at < to; at++) {
        int node = chain.stateAt(at);
        before[node] = mass[node];
        visits[node] = 0;
      }
      push(mass, false);
      double residual = 0;
      double flow = 0;
      double total = 0;
      for (int at = from; at < to; at++) {
        int node = chain.stateAt(at);
        residual += Math.abs(mass[node] - before[node]);
        mass[node] += DAMPING * (before[node] - mass[node]);
        flow += visits[node] * chain.outflow[node];
        total += visits[node];
      }
      double bound = longest * (residual + ROUNDING * (to - from) * flow) / total;
      if (bound <= tolerance) {
        error += bound;
        normalise();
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
    for (int sweep = 0; sweep < sweeps() / 2; sweep++) {
      double longest = 0;
      for (int k = from; k < to; k++) {
        int node = chain.stateAt(sweep % 2 == 0 ? k : from + to - 1 - k);
        if (node != pin) {
          spent[node] = (1 + moves.times(node, spent)) / chain.outflow[node];
          away[node] = moves.times(node, away) / chain.outflow[node];
          double arrived = 1 - away[node] - ROUNDING * entries * (sweep + 1);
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
      node = leave(node, random);
      most = ++first[node] > first[most] ? node : most;
    }
    return most;
  }

  /** Draws the next other node, at γ = 1. */
  int leave(int node, UniformRandomProvider random) {
    double left = random.nextDouble() * chain.outflow[node];
    int move = moves.first[node];
    for (int last = moves.first[node + 1] - 1; move < last && left >= moves.weights[move]; move++) {
      left -= moves.weights[move];
    }
    return moves.columns[move];
  }

  private void normalise() {
    double total = sum(visits);
    for (int at = from; at < to; at++) {
      visits[chain.stateAt(at)] /= total;
    }
  }

  private double sum(double[] byNode) {
    double sum = 0;
    for (int at = from; at < to; at++) {
      sum += byNode[chain.stateAt(at)];
    }
    return sum;
  }
}
