package org.potentia.internal.belief;

import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.Optional;
import org.potentia.belief.BeliefMdp;
import org.potentia.belief.BeliefSettings;
import org.potentia.model.Model;
import org.potentia.model.Pomdp;

/**
 * Whether a POMDP's beliefs close within a budget, whatever the discount and the rewards.
 *
 * @param nodes the exact belief MDP, if they do
 */
public record Closure(StartBeliefs roots, Optional<NodeMdp> nodes) {
  /** Past this, a probability in doubles is on its way to a false zero. */
  private static final double FADING = 1e-160;

  public static Closure find(Model model, BeliefSettings settings) {
    Pomdp pomdp = settings.pomdp(model).orElseThrow();
    var roots = new StartBeliefs(pomdp, settings.rows(model));
    if (mayClose(roots, settings.exactBudget())) {
      BeliefMdp beliefs = settings.explore(pomdp, roots.beliefs());
      if (beliefs.isClosed()) {
        return new Closure(roots, Optional.of(NodeMdp.of(beliefs, roots)));
      }
    }
    return new Closure(roots, Optional.empty());
  }

  /**
   * A quick search in doubles, which spares most models the slow one in fractions. Only its "no" is
   * taken, and the bounds that follow from a "no" hold in any case.
   */
  private static boolean mayClose(StartBeliefs roots, int budget) {
    var filter = new Filter(roots.pomdp());
    var found = new HashSet<>(roots.points());
    var waiting = new ArrayDeque<>(roots.points());
    long entries = waiting.stream().mapToLong(SparseBelief::size).sum();
    // Rounding can make two of one belief.
    var searchBudget = new SearchBudget(found.size(), entries, 2L * budget);
    while (!waiting.isEmpty() && searchBudget.covers(found.size(), entries)) {
      SparseBelief belief = waiting.remove();
      for (double weight : belief.weights) {
        if (weight < FADING) {
          return false;
        }
      }
      for (int action : roots.pomdp().actions(belief.states[0])) {
        for (Filter.Outcome outcome : filter.outcomes(belief, action)) {
          if (found.add(outcome.belief())) {
            waiting.add(outcome.belief());
            entries += outcome.belief().size();
          }
        }
      }
    }
    return waiting.isEmpty();
  }
}
