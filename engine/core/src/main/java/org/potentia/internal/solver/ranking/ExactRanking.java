package org.potentia.internal.solver.ranking;

import static org.potentia.internal.solver.ranking.Candidates.LEVEL;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.BitSet;
import java.util.Objects;
import java.util.OptionalInt;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;
import org.potentia.internal.exact.BigFloat;
import org.potentia.internal.exact.ExactVector;
import org.potentia.internal.exact.RationalVector;
import org.potentia.internal.exact.Rationals;
import org.potentia.internal.solver.Structure;
import org.potentia.internal.solver.graph.Graph;
import org.potentia.internal.solver.policy.Chain;
import org.potentia.internal.solver.policy.Greedy;
import org.potentia.model.Mdp;

/**
 * Policy iteration on one sample's exact rewards, among the actions that doubles could not rule
 * out. A {@link TieTest} says whether a rival is level with the policy's action. If it is not,
 * {@link PreciseValues} say which is ahead, with twice the bits each time that they cannot.
 */
public final class ExactRanking {
  /** As a last term, all that there are. */
  public static final int ALL_TERMS = Integer.MAX_VALUE - 1;

  private static final int FIRST_ACCURACY = 96;

  /** A sample may take this many multiply-adds, a few seconds' worth, plus some by size. */
  private static final double BUDGET = 2e7;

  private static final double BUDGET_PER_TRANSITION = 100;

  /** An evaluation is begun only if the budget has room for this many. */
  private static final int FEWEST_ROUNDS = 24;

  /** After {@link #solve}, an optimal policy. */
  public final int[] policy;

  private final Structure structure;
  private final Mdp mdp;
  private final BigFraction gamma;
  private final boolean atLimit;
  private final double budget;
  private final Chain chain;
  private final BitSet pins = new BitSet();
  private final Candidates candidates;

  private int accuracy;
  private double left;
  private @Nullable Round last;

  public ExactRanking(Structure structure, double gamma) {
    this.structure = structure;
    this.mdp = structure.mdp();
    this.gamma = Rationals.discount(gamma);
    this.budget = BUDGET + BUDGET_PER_TRANSITION * mdp.transitionCount();
    this.atLimit = gamma == 0 || gamma == 1;
    // At γ = 0 the chain only orders the states, which any discount would do.
    this.chain = new Chain(mdp, gamma == 0 ? 0.5 : gamma);
    policy = new int[mdp.stateCount()];
    candidates = new Candidates(structure, policy);
  }

  /**
   * Ranks the candidates, or returns false if that would take too long.
   *
   * @param possible by choice, a bit for each lane in which it is a candidate
   * @param guess a policy to start from, where its choices are candidates
   * @param lastTerm at a limit, the last {@linkplain Expansion term} that counts
   * @param alsoWanted states whose values {@link #sign} will need
   */
  public boolean solve(
      ExactVector rewards,
      long[] possible,
      int lane,
      int @Nullable [] guess,
      int lastTerm,
      int... alsoWanted) {
    candidates.find(possible, lane, guess);
    left = budget;
    if (candidates.contested.isEmpty() && alsoWanted.length == 0) {
      return true;
    }
    candidates.findWanted(alsoWanted);
    accuracy = FIRST_ACCURACY;
    try {
      do {
        last = new Round(rewards, atLimit ? lastTerm : 0);
      } while (last.improves());
      return true;
    } catch (OverBudget _) {
      return false;
    }
  }

  /**
   * Likewise, where the candidates are the choices whose expected next values are near the best.
   *
   * @param doubt a bound on the error of how far a choice is behind the best
   */
  public boolean solve(
      ExactVector rewards, double[] values, double doubt, int lastTerm, int... alsoWanted) {
    int[] guess = new int[policy.length];
    Greedy.policy(mdp, values, guess);
    long[] possible = new long[mdp.choiceCount()];
    for (int state = 0; state < guess.length; state++) {
      double bar = mdp.expectation(guess[state], values) - doubt;
      for (int choice = mdp.firstChoice(state); choice < mdp.endChoice(state); choice++) {
        possible[structure.twins().originals()[choice]] |=
            mdp.expectation(choice, values) >= bar ? 1 : 0;
      }
    }
    return solve(rewards, possible, 0, guess, lastTerm, alsoWanted);
  }

  /**
   * Whether the last success was so far within the budget that any other guess would have done.
   * Only such a ranking may be reused, or results would depend on which thread came first.
   */
  public boolean wasEasy() {
    return budget - left < budget / 8;
  }

  /** After {@link #solve}, which choices are optimal. */
  public Candidates calls() {
    return candidates;
  }

  /**
   * After {@link #solve}, the sign of a weighted sum of the states' terms in POWER. The weights add
   * up to 0. It is empty if finding it would take too long.
   */
  public OptionalInt sign(RationalVector weights) {
    var next = RationalVector.builder();
    for (int k = 0; k < weights.size(); k++) {
      next.add(structure.exactTransitions(policy[weights.index(k)]), weights.value(k));
    }
    try {
      return OptionalInt.of(
          weights.size() == 0 ? 0 : Objects.requireNonNull(last).sign(next.build()));
    } catch (OverBudget _) {
      return OptionalInt.empty();
    }
  }

  private PolicyChain follow() {
    chain.follow(policy);
    pins.clear();
    if (gamma.equals(BigFraction.ONE)) {
      for (int component = 0; component < chain.components(); component++) {
        if (chain.isClosed(component)) {
          pins.set(chain.stateAt(chain.start(component)));
        }
      }
      pins.stream().forEach(chain::pin);
    }
    if (!mdp.isDeterministic()) {
      chain.factor(); // For its order of elimination, which cycles do not need.
    }
    return new PolicyChain(
        mdp, policy.clone(), chain, pins::get, state -> candidates.wanted[state]);
  }

  private void spend(double work) {
    left -= work;
    if (left < 0) {
      throw new OverBudget();
    }
  }

  private static final class OverBudget extends RuntimeException {
    private static final long serialVersionUID = 1;

    OverBudget() {
      super(null, null, false, false);
    }
  }

  /** The evaluation of one policy, and its improvement. */
  private final class Round {
    private final ExactVector rewards;
    private final int lastTerm;
    private final PolicyChain part = follow();
    private final TieTest ties;
    private final IntArrayList changed = new IntArrayList();
    private @Nullable PreciseValues precise;
    private int termsPaid = 1;
    private boolean hidden;

    Round(ExactVector rewards, int lastTerm) {
      this.rewards = rewards;
      this.lastTerm = lastTerm;
      this.ties = new TieTest(structure, part, gamma, rewards);
    }

    /** Improves the policy, or else proves it optimal and returns false. */
    boolean improves() {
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
                && (order < bestOrder
                    || (order == bestOrder && precise().exceeds(lead, bestLead)))) {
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
          spend(4.0 * (part.transitions + policy.length));
        }
        if (!ties.areLevel(rival, held, order)) {
          return order;
        }
      }
      return LEVEL;
    }

    /**
     * Carries the improvements back through the states that lead to them, in one wave. Without it,
     * a sole reward would be felt just one step further in each round.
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
      accuracy *= 2;
      precise = null;
    }

    private PreciseValues precise() {
      if (precise == null) {
        double cost = PreciseValues.cost(part, gamma, accuracy);
        spend(FEWEST_ROUNDS * cost > budget ? Double.POSITIVE_INFINITY : cost);
        precise = new PreciseValues(structure, part, gamma, rewards, accuracy);
      }
      return precise;
    }
  }
}
