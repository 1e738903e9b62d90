package org.potentia.belief;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.commons.numbers.fraction.BigFraction;
import org.potentia.exact.RationalVector;
import org.potentia.model.Pomdp;

/** The beliefs that get rows in a table, with their <em>choices</em> numbered one after another. */
final class Roots {
  private final Pomdp pomdp;
  private final List<Belief> beliefs;
  private final List<Point> points;
  private final int[] firstChoice;
  private final IntArrayList owners = new IntArrayList();
  private final IntArrayList actions = new IntArrayList();

  Roots(Pomdp pomdp, List<Belief> beliefs) {
    this.pomdp = pomdp;
    this.beliefs = beliefs;
    this.points = beliefs.stream().map(belief -> Point.of(belief.weights())).toList();
    this.firstChoice = new int[beliefs.size() + 1];
    for (int root = 0; root < beliefs.size(); root++) {
      for (int action : pomdp.actions(points.get(root).states[0])) {
        owners.add(root);
        actions.add(action);
      }
      firstChoice[root + 1] = actions.size();
    }
  }

  Pomdp pomdp() {
    return pomdp;
  }

  List<Belief> beliefs() {
    return beliefs;
  }

  List<Point> points() {
    return points;
  }

  int count() {
    return beliefs.size();
  }

  int choiceCount() {
    return actions.size();
  }

  int firstChoice(int root) {
    return firstChoice[root];
  }

  int endChoice(int root) {
    return firstChoice[root + 1];
  }

  /** The root whose choice this is. */
  int owner(int choice) {
    return owners.getInt(choice);
  }

  int action(int choice) {
    return actions.getInt(choice);
  }

  /** From a number for each choice to each root's best. */
  Mixtures bestChoices() {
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
  int[] equivalence() {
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
