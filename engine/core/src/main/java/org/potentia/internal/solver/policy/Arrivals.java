package org.potentia.internal.solver.policy;

import static org.potentia.internal.solver.policy.ReachedChain.ROUNDING;

import java.util.function.IntPredicate;

/** Moves the mass on a {@link ReachedChain} a step at a time, until it stops at some targets. */
final class Arrivals {
  private final ReachedChain chain;
  private final double tolerance;

  /** By node. */
  private final double[] mass;

  private final double[] next;

  Arrivals(ReachedChain chain, double[] mass, double tolerance) {
    this.chain = chain;
    this.mass = mass;
    this.tolerance = tolerance;
    next = mass.clone();
  }

  /** Adds the mass that is on each target after so many steps. The chain must stop at them. */
  void follow(Policy policy, IntPredicate targets, int steps, Distribution out) {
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
}
