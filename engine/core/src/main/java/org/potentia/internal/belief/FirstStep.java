package org.potentia.internal.belief;

import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import org.potentia.internal.lanes.LaneArray;

/**
 * The exact first step from the roots: for each choice, the expectation over observations of the
 * best option at the belief that follows.
 */
public final class FirstStep {
  private final Mixtures outcomes = new Mixtures();
  private final Mixtures choices = new Mixtures();

  /** Takes a function that adds a belief's options. */
  public FirstStep(StartBeliefs roots, BiConsumer<SparseBelief, Mixtures> options) {
    var filter = new Filter(roots.pomdp());
    for (int choice = 0; choice < roots.choiceCount(); choice++) {
      SparseBelief root = roots.points().get(roots.owner(choice));
      for (Filter.Outcome outcome : filter.outcomes(root, roots.action(choice))) {
        options.accept(outcome.belief(), outcomes);
        choices.term(outcomes.rows(), outcome.probability());
        outcomes.endRow();
      }
      choices.endOption().endRow();
    }
  }

  /** From the hidden states' rewards to the expected POWER at γ = 0 after each choice. */
  public static FirstStep myopic(StartBeliefs roots) {
    var filter = new Filter(roots.pomdp());
    return new FirstStep(
        roots,
        (next, options) -> {
          for (int action : roots.pomdp().actions(next.states[0])) {
            options.option(filter.predict(next, action), state -> state);
          }
        });
  }

  /** See {@link Mixtures#roundings}. */
  public int roundings() {
    return outcomes.roundings() + choices.roundings();
  }

  /** Makes one thread's means to take the step. Each result overwrites the last. */
  public UnaryOperator<LaneArray> mixer(LaneArray like) {
    Mixtures.Mixer first = outcomes.mixer(like);
    Mixtures.Mixer second = choices.mixer(like);
    return source -> second.apply(first.apply(source));
  }
}
