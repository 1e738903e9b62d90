package org.potentia.internal.solver.limit.ranking;

import static org.potentia.internal.solver.limit.series.ActionStatus.LEVEL;

import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;
import org.potentia.internal.exact.ExactVector;
import org.potentia.internal.solver.Structure;
import org.potentia.internal.solver.limit.series.ActionStatus;
import org.potentia.internal.solver.policy.Chain;
import org.potentia.internal.solver.ranking.PolicyChain;
import org.potentia.internal.solver.ranking.TieTest;
import org.potentia.model.Mdp;

/**
 * Ranks one sample at γ = 0. The best expected reward at each step follows from that at the step
 * before, over the choices that are still level. After as many steps as there are states, no later
 * one can break a tie (Cayley-Hamilton).
 */
abstract class Steps {
  /** So many steps cost less than an elimination. */
  private static final int FEWEST_STEPS = 8;

  final Structure structure;
  final Mdp mdp;
  final ActionStatus status;

  /** A choice of each state that is best so far. */
  final int[] held;

  private @Nullable Chain chain;

  Steps(Structure structure, ActionStatus status, int[] held) {
    this.structure = structure;
    this.mdp = structure.mdp();
    this.status = status;
    this.held = held;
  }

  /** Choices that are level at this step are mostly tied. */
  final int lateStep() {
    return 2 * structure.layout().diameter + FEWEST_STEPS;
  }

  /** Whether the level choices are tied. One elimination tells sooner than the remaining steps. */
  final boolean areTied(ExactVector sample) {
    // It only orders the states, which any discount would do.
    chain = chain == null ? new Chain(mdp, 0.5) : chain;
    chain.follow(held);
    chain.factor();
    var part = new PolicyChain(mdp, held, chain, _ -> false, _ -> true);
    var ties = new TieTest(structure, part, BigFraction.ZERO, sample);
    for (int state = 0; state < held.length; state++) {
      for (int choice = mdp.firstChoice(state); choice < mdp.endChoice(state); choice++) {
        if (status.calls[choice] == LEVEL
            && choice != held[state]
            && !ties.areAlwaysLevel(choice, held[state])) {
          return false;
        }
      }
    }
    return true;
  }
}
