package org.potentia.internal.solver.policy;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.potentia.internal.solver.Structure;

/** One thread's means to find each state's long-run mean reward under a {@link Policy}. */
public final class PolicyGains {
  private final ReachedChain chain;
  private final ComponentSolver solver;
  private final StationaryDistribution stationary;

  /** Starting everywhere makes each node's number its state's. */
  private final Distribution everywhere;

  /**
   * Makes a workspace.
   *
   * @param tolerance what stopping an iteration may add to the error of a gain
   */
  public PolicyGains(Structure structure, double tolerance) {
    chain = new ReachedChain(structure.mdp());
    solver = new ComponentSolver(chain, structure, tolerance / 2);
    stationary = new StationaryDistribution(chain, solver, tolerance / 2);
    everywhere = Distribution.even(IntStream.range(0, structure.mdp().stateCount()).toArray());
  }

  /** Takes rewards in [0, 1], and returns a bound on the gains' error. */
  public double find(Policy policy, double[] rewards, double[] gains) {
    chain.explore(policy, everywhere, 1, _ -> false, Integer.MAX_VALUE);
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
        if (chain.undecided[chain.stateAt(from)] || !stationary.find(component)) {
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
    return Math.min(
        1, closedError + openError + chain.inputError(policy, Double.POSITIVE_INFINITY));
  }
}
