package org.potentia.internal.belief;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.commons.numbers.fraction.BigFraction;
import org.potentia.belief.Belief;
import org.potentia.internal.exact.RationalVector;
import org.potentia.model.Pomdp;

/**
 * The <em>roots</em>: the beliefs that get rows in a table, with their <em>choices</em> numbered
 * one after another.
 */
public final class StartBeliefs {
  private final Pomdp pomdp;
  private final List<Belief> beliefs;
  private final List<SparseBelief> points;
  private final int[] firstChoice;
  private final IntArrayList owners = new IntArrayList();
  private final IntArrayList actions = new IntArrayList();

  StartBeliefs(Pomdp pomdp, List<Belief> beliefs) {
    this.pomdp = pomdp;
    this.beliefs = beliefs;
    this.points = beliefs.stream().map(belief -> SparseBelief.of(belief.weights())).toList();
    this.firstChoice = new int[beliefs.size() + 1];
    for (int root = 0; root < beliefs.size(); root++) {
      for (int action : pomdp.actions(points.get(root).states[0])) {
        owners.add(root);
        actions.add(action);
      }
      firstChoice[root + 1] = actions.size();
    }
  }

  public Pomdp pomdp() {
    return pomdp;
  }

  public List<Belief> beliefs() {
    return beliefs;
  }

  public List<SparseBelief> points() {
    return points;
  }

  public int count() {
    return beliefs.size();
  }

  public int choiceCount() {
    return actions.size();
  }

  public int firstChoice(int root) {
    return firstChoice[root];
  }

  public int endChoice(int root) {
    return firstChoice[root + 1];
  }

  /** The root whose choice this is. */
  public int owner(int choice) {
    return owners.getInt(choice);
  }

  public int action(int choice) {
    return actions.getInt(choice);
  }

  /** From a number for each choice to each root's best. */
  public Mixtures bestChoices() {
    var best = new Mixtures();
    for (int root = 0; root < count(); root++) {
      for (int choice = firstChoice(root); choice < endChoice(root); choice++) {
        best.term(choice, 1).endOption();
      }
      best.endRow();
    }
    return best;
  }

  /** A label for each choice. Two of one root share it if they lead to the very same beliefs. */
  public int[] equivalence() {
    var filter = new ExactFilter(pomdp);
    int[] labels = new int[choiceCount()];
    for (int root = 0; root < count(); root++) {
      var first = new HashMap<Map<RationalVector, BigFraction>, Integer>();
      for (int choice = firstChoice(root); choice < endChoice(root); choice++) {
        var next = filter.nextBeliefs(beliefs.get(root).weights(), action(choice));
        labels[choice] = Objects.requireNonNullElse(first.putIfAbsent(next, choice), choice);
      }
    }
    return labels;
  }
}
