package org.potentia.internal.solver.ranking;

import static org.potentia.internal.solver.ranking.Candidates.LEVEL;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.BitSet;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;
import org.potentia.internal.exact.BigFloat;
import org.potentia.internal.exact.ExactVector;
import org.potentia.internal.exact.RationalVector;
import org.potentia.internal.solver.Structure;
import org.potentia.internal.solver.graph.Graph;
import org.potentia.model.Mdp;

/**
 * One step of an {@link ExactRanking}: a policy's evaluation and improvement. A {@link TieTest}
 * says whether a rival is level with the policy's action. If it is not, {@link PreciseValues} say
 * which is ahead, with twice the bits each time that they cannot.
 */
final class ExactImprovement {
  private final Structure structure;
  private final Mdp mdp;
  private final BigFraction gamma;
  private final boolean atLimit;
  private final ExactVector rewards;
  private final Candidates candidates;
  private final int[] policy;
  private final PolicyChain part;
  private final Budget budget;
  private final TieTest ties;
  private final IntArrayList changed = new IntArrayList();
  private @Nullable PreciseValues precise;
  private int lastTerm;
  private int termsPaid = 1;

  /** Whether rounding hid the sign of some difference. */
  private boolean hidden;

  /** Takes the chain of the candidates' policy. */
  ExactImprovement(
      Structure structure,
      BigFraction gamma,
      ExactVector rewards,
      Candidates candidates,
      PolicyChain part,
      Budget budget) {
    this.structure = structure;
    this.mdp = structure.mdp();
    this.gamma = gamma;
    this.atLimit = gamma.signum() == 0 || gamma.equals(BigFraction.ONE);
    this.rewards = rewards;
    this.candidates = candidates;
    this.policy = candidates.policy;
    this.part = part;
    this.budget = budget;
    this.ties = new TieTest(structure, part, gamma, rewards);
  }

  /** Improves the policy, or else proves it optimal and returns false. */
  boolean improves(int lastTermAtLimit) {
    lastTerm = atLimit ? lastTermAtLimit : 0;
    while (true) {
      hidden = false;
      candidates.contested.forEach(this::compare);
      if (!changed.isEmpty() && !atLimit) {
        spread();
      }
      // Between the limits, a gap is mostly hidden because the policy is still poor.
      if (hidden && (changed.isEmpty() || atLimit)) {
        sharpen();
      }
      if (!hidden || !changed.isEmpty()) {
        return !changed.isEmpty();
      }
    }
  }

  /** Of a weighted sum of the values. */
  int sign(RationalVector weights) {
    if (ties.vanishes(weights)) {
      return 0;
    }
    int sign = precise().sum(weights).signum();
    while (sign == 0) {
      sharpen();
      sign = precise().sum(weights).signum();
    }
    return sign;
  }

  /** Of the rivals that are ahead in the earliest term, takes the one that leads by most. */
  private void compare(int state) {
    int held = part.policy[state];
    int bestOrder = LEVEL;
    BigFloat bestLead = BigFloat.ZERO;
    for (int rival = mdp.firstChoice(state); rival < mdp.endChoice(state); rival++) {
      if (candidates.behindFrom[rival] >= 0) {
        int order = rival == held ? LEVEL : firstDifference(rival, held);
        candidates.behindFrom[rival] = order;
        if (order != LEVEL) {
          BigFloat lead = precise().lead(rival, held, order);
          hidden |= lead.signum() == 0;
          if (lead.signum() > 0
              && (order < bestOrder || (order == bestOrder && precise().exceeds(lead, bestLead)))) {
            bestOrder = order;
            bestLead = lead;
            policy[state] = rival;
          }
        }
      }
    }
    if (policy[state] != held) {
      changed.add(state);
    }
  }

  private int firstDifference(int rival, int held) {
    for (int order = 0; order <= lastTerm; order++) {
      if (order == 2 && ties.areAlwaysLevel(rival, held)) {
        break;
      }
      if (order == termsPaid) {
        termsPaid++;
        budget.spend(4.0 * (part.transitions + policy.length));
      }
      if (!ties.areLevel(rival, held, order)) {
        return order;
      }
    }
    return LEVEL;
  }

  /**
   * Carries the improvements back through the states that lead to them, in one wave. Without it, a
   * sole reward would be felt just one step further in each round.
   */
  private void spread() {
    Graph predecessors = structure.predecessors();
    var reached = new BitSet();
    changed.forEach(reached::set);
    var wave = new IntArrayList(changed);
    for (int i = 0; i < wave.size(); i++) {
      int state = wave.getInt(i);
      for (int rival = mdp.firstChoice(state); rival < mdp.endChoice(state); rival++) {
        if (candidates.behindFrom[rival] >= 0
            && rival != policy[state]
            && precise().lead(rival, policy[state], 0).signum() > 0) {
          policy[state] = rival;
        }
      }
      part.policy[state] = policy[state];
      precise().backUp(state);
      for (int k = 0; k < predecessors.degree(state); k++) {
        int before = predecessors.neighbour(state, k);
        if (candidates.wanted[before] && !reached.get(before)) {
          reached.set(before);
          wave.add(before);
        }
      }
    }
  }

  private void sharpen() {
    budget.accuracy *= 2;
    precise = null;
  }

  private PreciseValues precise() {
    if (precise == null) {
      budget.spendOnEvaluation(PreciseValues.cost(part, gamma, budget.accuracy));
      precise = new PreciseValues(structure, part, gamma, rewards, budget.accuracy);
    }
    return precise;
  }
}
