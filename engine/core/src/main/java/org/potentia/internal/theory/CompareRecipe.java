package org.potentia.internal.theory;

import java.util.List;
import java.util.stream.IntStream;
import org.potentia.estimate.Recipe;
import org.potentia.estimate.Settings;
import org.potentia.estimate.Subject;
import org.potentia.internal.estimate.Job;
import org.potentia.internal.theory.sample.Pushforward;
import org.potentia.theory.Query;
import org.potentia.theory.option.PastLimitException;

/**
 * A comparison at one discount.
 *
 * @param withTheorems whether its table starts with their rows, which all discounts share
 * @param model its name and options as a command line has them, for a command that a refusal names
 */
public record CompareRecipe(
    Settings settings, Query query, boolean withTheorems, List<String> model) implements Recipe {

  /** A recipe for each discount; or one, where the choice is among RSDs. */
  public static List<CompareRecipe> of(Query query, List<Settings> discounts) {
    query.checkComparison(discounts);
    int count = query.isAmongRsds(discounts.getFirst()) ? 1 : discounts.size();
    return IntStream.range(0, count)
        .mapToObj(i -> new CompareRecipe(discounts.get(i), query, i == 0, List.of("MODEL")))
        .toList();
  }

  public CompareRecipe withModel(List<String> words) {
    return new CompareRecipe(settings, query, withTheorems, words);
  }

  @Override
  public Job prepare(Subject subject) {
    settings.requireNoStateOptions("to compare; drop it");
    try {
      return new ComparisonJob(
          this, subject, Question.of(query, subject, query.isAmongRsds(settings)));
    } catch (PastLimitException e) {
      boolean onBeliefs = query.beliefs().pomdp(subject.model()).isPresent();
      throw new Alternatives(this, onBeliefs).explain(e);
    }
  }

  /** The settings, with the rewards pushed forward by any swaps. */
  Settings swapped() {
    return query.swaps().isEmpty()
        ? settings
        : settings.withRewards(new Pushforward(settings.rewards(), query.swaps()));
  }
}
