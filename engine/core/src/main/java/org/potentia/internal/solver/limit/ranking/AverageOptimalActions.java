package org.potentia.internal.solver.limit.ranking;

import static org.potentia.internal.solver.limit.series.ActionStatus.DOUBTFUL;
import static org.potentia.internal.solver.limit.series.ActionStatus.LEVEL;
import static org.potentia.internal.solver.limit.series.ActionStatus.WORSE;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import org.potentia.internal.solver.Structure;
import org.potentia.internal.solver.Twins;
import org.potentia.internal.solver.graph.Graph;
import org.potentia.internal.solver.limit.series.ActionStatus;
import org.potentia.internal.solver.limit.series.LaurentSeries;
import org.potentia.internal.solver.limit.series.PolicyImprovement;
import org.potentia.internal.solver.limit.series.VeinottIteration;
import org.potentia.internal.solver.policy.Chain;
import org.potentia.model.Mdp;

/**
 * Widens the actions that are best in gain and bias to all that some average-optimal policy takes.
 *
 * <p>An action that keeps the gain but loses bias does no harm if it is taken only finitely often.
 * A policy is stationary, so it needs a way on from there, by actions that keep the gain, to a best
 * recurrent class, with neither the way nor the class passing through the action's state again.
 */
final class AverageOptimalActions {
  private static final int NONE = -1;

  private final Mdp mdp;
  private final Graph predecessors;
  private final PolicyImprovement improvement;
  private final ActionStatus status;
  private final Twins twins;

  /** By choice, whether it keeps the gain. */
  private final boolean[] keeps;

  /** The fewest steps that keep the gain to a recurrent class of the policy, and that class. */
  private final int[] distance;

  private final int[] nearestClass;

  /** By class, whether all actions that keep the gain there have the policy's targets. */
  private final boolean[] sealed;

  private final IntArrayList reached = new IntArrayList();
  private final boolean[] isReached;
  private final boolean[] inClass;
  private final IntArrayList due = new IntArrayList();
  private final IntArrayList admitted = new IntArrayList();

  AverageOptimalActions(Structure structure, PolicyImprovement improvement) {
    this.mdp = structure.mdp();
    this.predecessors = structure.predecessors();
    this.twins = structure.twins();
    this.improvement = improvement;
    this.status = improvement.status;
    keeps = new boolean[mdp.choiceCount()];
    distance = new int[mdp.stateCount()];
    nearestClass = new int[mdp.stateCount()];
    sealed = new boolean[mdp.stateCount()];
    isReached = new boolean[mdp.stateCount()];
    inClass = new boolean[mdp.stateCount()];
  }

  /** After {@link VeinottIteration#optimiseGain}, makes every average-optimal choice level. */
  void admit() {
    for (int choice = 0; choice < keeps.length; choice++) {
      keeps[choice] = improvement.keepsGain(choice);
    }
    measureDistances();
    admitted.clear();
    reached.clear();
    for (int state = 0; state < distance.length; state++) {
      if (distance[state] == 0 && sealed[nearestClass[state]]) {
        continue;
      }
      for (int choice = mdp.firstChoice(state); choice < mdp.endChoice(state); choice++) {
        if (keeps[choice] && status.calls[choice] != LEVEL && hasWayOn(state, choice)) {
          admitted.add(choice);
        } else if (keeps[choice]
            && status.calls[choice] == WORSE
            && improvement.firstDoubt() == LaurentSeries.BIAS) {
          status.calls[choice] = DOUBTFUL; // It may lead to a class that is hidden from the bias.
        }
      }
      forget(0);
    }
    admitted.forEach(choice -> status.calls[choice] = LEVEL);
  }

  private void measureDistances() {
    Chain chain = improvement.series.classes.chain();
    Arrays.fill(distance, NONE);
    reached.clear();
    for (int component = 0; component < chain.components(); component++) {
      if (chain.isClosed(component)) {
        sealed[component] = true;
        for (int k = chain.start(component); k < chain.start(component + 1); k++) {
          int state = chain.stateAt(k);
          sealed[component] &= hasOneSetOfTargets(state);
          measure(state, 0, component);
        }
      }
    }
    for (int i = 0; i < reached.size(); i++) {
      int state = reached.getInt(i);
      for (int k = 0; k < predecessors.degree(state); k++) {
        int before = predecessors.neighbour(state, k);
        if (distance[before] == NONE && leadsTo(before, state)) {
          measure(before, distance[state] + 1, nearestClass[state]);
        }
      }
    }
  }

  private void measure(int state, int steps, int recurrentClass) {
    distance[state] = steps;
    nearestClass[state] = recurrentClass;
    reached.add(state);
  }

  private boolean leadsTo(int state, int target) {
    for (int choice = mdp.firstChoice(state); choice < mdp.endChoice(state); choice++) {
      if (keeps[choice] && mdp.probability(choice, target) > 0) {
        return true;
      }
    }
    return false;
  }

  private boolean hasOneSetOfTargets(int state) {
    int held = improvement.policy[state];
    for (int choice = mdp.firstChoice(state); choice < mdp.endChoice(state); choice++) {
      if (keeps[choice] && !twins.haveSameTargets(choice, held)) {
        return false;
      }
    }
    return true;
  }

  /**
   * Searches from the choice's targets, around its state, and skips what an earlier search tried.
   */
  private boolean hasWayOn(int state, int choice) {
    int tried = reached.size();
    boolean found = reach(choice, state);
    for (int i = tried; !found && i < reached.size(); i++) {
      int from = reached.getInt(i);
      for (int next = mdp.firstChoice(from); !found && next < mdp.endChoice(from); next++) {
        found = keeps[next] && reach(next, state);
      }
    }
    found = found || holdsBestClass(tried);
    if (found) {
      forget(tried);
    }
    return found;
  }

  private void forget(int from) {
    while (reached.size() > from) {
      isReached[reached.popInt()] = false;
    }
  }

  /** Adds the choice's targets, and returns whether the shortest way from one avoids the state. */
  private boolean reach(int choice, int avoided) {
    for (int t = mdp.firstTransition(choice); t < mdp.endTransition(choice); t++) {
      int target = mdp.target(t);
      if (target != avoided && !isReached[target]) {
        if (nearestClass[target] != nearestClass[avoided]
            || (distance[avoided] > 0 && distance[target] <= distance[avoided])) {
          return true;
        }
        isReached[target] = true;
        reached.add(target);
      }
    }
    return false;
  }

  /** Whether some newly reached states can keep among themselves by actions best in bias. */
  private boolean holdsBestClass(int from) {
    int left = reached.size() - from;
    due.addElements(0, reached.elements(), from, left);
    due.forEach(state -> inClass[state] = true);
    while (!due.isEmpty()) {
      int state = due.popInt();
      if (inClass[state] && !canKeepInClass(state)) {
        inClass[state] = false;
        left--;
        predecessors.addNeighbours(due, state);
      }
    }
    reached.subList(from, reached.size()).forEach(state -> inClass[state] = false);
    return left > 0;
  }

  private boolean canKeepInClass(int state) {
    for (int choice = mdp.firstChoice(state); choice < mdp.endChoice(state); choice++) {
      boolean inside = status.calls[choice] == LEVEL;
      for (int t = mdp.firstTransition(choice); inside && t < mdp.endTransition(choice); t++) {
        inside = inClass[mdp.target(t)];
      }
      if (inside) {
        return true;
      }
    }
    return false;
  }
}
