package org.potentia.internal.solver.policy;

import static org.potentia.internal.solver.policy.ReachedChain.ROUNDING;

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
  /** Sweeps are tried first where elimination would cost more than this many. */
  private static final double FEW_SWEEPS = 400;

  private static final double MOST_SWEEPS = 10_000;

  /** The most multiply-adds for one component of one sample. */
  private static final double MOST_WORK = 2e9;

  private static final int OPEN = -1;

  /** What the last call found. */
  final double[] visits;

  /** A bound on the error that the last call added to any probability. */
  double error;

  private final ReachedChain chain;
  private final SparseRows moves;
  private final Structure structure;
  private final double tolerance;
  private final Elimination elimination;

  /** It is all 0 between calls. */
  private final double[] inflow;

  // The component in hand, by position.
  private int from;
  private int to;
  double entries;
  private double eliminationWork;
  private boolean hasTrap;

  ComponentSolver(ReachedChain chain, Structure structure, double tolerance) {
    this.chain = chain;
    this.moves = chain.moves;
    this.structure = structure;
    this.tolerance = tolerance;
    visits = new double[chain.stateOf.length];
    inflow = visits.clone();
    elimination = new Elimination(chain, visits.length);
  }

  /**
   * Passes the mass on an open component's nodes through it, to the nodes that it leads to.
   *
   * @return the mass that could not be followed
   */
  double pass(int component, double[] mass) {
    take(component);
    clearVisits();
    double left = chain.sum(component, mass);
    double goal = tolerance * left;
    for (int sweep = 0; sweep < sweeps() && left > goal; sweep++) {
      push(mass, sweep % 2 == 1);
      left = chain.sum(component, mass);
      error += ROUNDING * entries;
    }
    if (left <= goal) {
      error += left;
      return 0;
    }
    if (!factor(OPEN)) {
      return left;
    }
    elimination.solveForward(from, to, false, mass, visits);
    return 0;
  }

  /** Sets the values of an open component from those of the nodes that it leads to. */
  boolean solveBackward(int component, double[] values) {
    take(component);
    if (!factor(OPEN)) {
      return false;
    }
    elimination.solve(from, to, false, inflow, values);
    return true;
  }

  /** Sets the visits in the closed component in hand, up to a factor, or returns false. */
  boolean eliminateClosed(int pin) {
    if (!factor(pin)) {
      return false;
    }
    clearVisits();
    elimination.solveForward(from, to, true, inflow, visits);
    for (int at = from; at < to; at++) {
      inflow[chain.stateAt(at)] = 0;
    }
    return true;
  }

  private void clearVisits() {
    for (int at = from; at < to; at++) {
      visits[chain.stateAt(at)] = 0;
    }
  }

  void take(int component) {
    from = chain.start(component);
    to = chain.start(component + 1);
    error = 0;
    entries = 0;
    hasTrap = false;
    for (int at = from; at < to; at++) {
      entries += moves.length(chain.stateAt(at));
      hasTrap |= chain.isTrap(chain.stateAt(at));
    }
    eliminationWork = 0;
    if (EliminationOrder.matters(to - from, entries)) {
      double dense = Math.min(structure.dissection().widestCut, to - from);
      eliminationWork = dense * dense * dense / 3;
    }
  }

  /** How many to try before elimination. */
  double sweeps() {
    double sweeps = Math.min(MOST_SWEEPS, Math.min(eliminationWork, MOST_WORK) / entries);
    return sweeps > FEW_SWEEPS && !hasTrap ? sweeps : 0;
  }

  /** Takes the node of a closed component that is to come last, or {@link #OPEN}. */
  private boolean factor(int pin) {
    if (eliminationWork > MOST_WORK) {
      return false;
    }
    boolean closed = pin != OPEN;
    if (EliminationOrder.matters(to - from, entries)) {
      int[] place = structure.dissection().place;
      EliminationOrder.sort(chain.tarjan.members, from, to, node -> place[chain.stateOf[node]]);
      if (closed) {
        EliminationOrder.putLast(chain.tarjan.members, from, to, pin);
      }
    }
    elimination.factorAlone(from, to);
    error += ROUNDING * (double) (elimination.work() + to - from);
    return elimination.longestStay(from, closed ? to - 1 : to) < StateDistributions.LONGEST_STAY;
  }

  /** Moves each node's mass in turn to its visits and to the nodes that it leads to. */
  void push(double[] mass, boolean upward) {
    for (int k = from; k < to; k++) {
      int node = chain.stateAt(upward ? k : from + to - 1 - k);
      double count = mass[node] / chain.outflow[node];
      mass[node] = 0;
      visits[node] += count;
      moves.spread(node, count, mass);
    }
  }
}
