package org.potentia.internal.solver.ranking;

import java.util.BitSet;
import java.util.Objects;
import java.util.OptionalInt;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;
import org.potentia.internal.exact.ExactVector;
import org.potentia.internal.exact.RationalVector;
import org.potentia.internal.exact.Rationals;
import org.potentia.internal.solver.Structure;
import org.potentia.internal.solver.policy.Chain;
import org.potentia.internal.solver.policy.Greedy;
import org.potentia.model.Mdp;

/**
 * Policy iteration on one sample's exact rewards, among the actions that doubles could not rule
 * out.
 */
public final class ExactRanking {
  /** As a last term, all that there are. */
  public static final int ALL_TERMS = Integer.MAX_VALUE - 1;

  /** After {@link #solve}, an optimal policy. */
  public final int[] policy;

  private final Structure structure;
  private final Mdp mdp;
  private final BigFraction gamma;
  private final Budget budget;
  private final Chain chain;
  private final BitSet pins = new BitSet();
  private final Candidates candidates;

  private @Nullable ExactImprovement last;

  public ExactRanking(Structure structure, double gamma) {
    this.structure = structure;
    this.mdp = structure.mdp();
    this.gamma = Rationals.discount(gamma);
    this.budget = new Budget(mdp);
    // At γ = 0 the chain only orders the states, which any discount would do.
    this.chain = new Chain(mdp, gamma == 0 ? 0.5 : gamma);
    candidates = new Candidates(structure);
    policy = candidates.policy;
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
    budget.renew();
    if (candidates.contested.isEmpty() && alsoWanted.length == 0) {
      return true;
    }
    candidates.findWanted(alsoWanted);
    try {
      do {
        last = new ExactImprovement(structure, gamma, rewards, candidates, follow(), budget);
      } while (last.improves(lastTerm));
      return true;
    } catch (Budget.Spent _) {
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
    return budget.wasAmple();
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
    } catch (Budget.Spent _) {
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
}
