package org.potentia.internal.theory.vote;

import java.util.BitSet;
import java.util.Set;
import org.potentia.internal.exact.Rationals;
import org.potentia.theory.option.Menu;
import org.potentia.theory.option.Outcome;
import org.potentia.theory.vote.DecisionRule;

/**
 * Compares the chances that a decision rule picks from two parts of a menu. With {@link
 * DecisionRule#OPTIMAL} these are the parts' optimality probabilities.
 */
public final class ChoiceComparison implements ExactComparison {
  private final Ranking ranking;
  private final Chooser chooser;
  private final Sides sides;
  private final long cost;

  /**
   * Sets up the comparison.
   *
   * @param all what the rule chooses from: F(s) or RSD(s)
   * @param gamma ignored for RSDs
   */
  public ChoiceComparison(DecisionRule rule, Menu all, Menu first, Menu second, double gamma) {
    ranking = new Ranking(all, Rationals.discount(gamma));
    chooser = rule.chooser(ranking);
    sides = new Sides(positions(first, all), positions(second, all));
    cost =
        all.members().stream()
            .mapToLong(member -> member.entries().size() + rule.costPerMember())
            .sum();
  }

  private static BitSet positions(Menu part, Menu all) {
    Set<Outcome> members = Set.copyOf(part.members());
    var positions = new BitSet();
    for (int i = 0; i < all.size(); i++) {
      positions.set(i, members.contains(all.members().get(i)));
    }
    if (positions.cardinality() != part.size()) {
      throw new IllegalArgumentException("a side is not part of the menu");
    }
    return positions;
  }

  @Override
  public Result judge(Reward reward) {
    return chooser.choose(ranking.under(reward), sides);
  }

  @Override
  public boolean givesProbabilities() {
    return true;
  }

  @Override
  public long cost() {
    return cost;
  }
}
