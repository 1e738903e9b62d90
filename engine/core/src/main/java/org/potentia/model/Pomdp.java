package org.potentia.model;

import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.potentia.internal.model.ContentHash;

/**
 * An {@link Mdp} whose agent sees an observation, drawn from O(o | action, next state), in place of
 * the state. Immutable.
 *
 * <p>An agent that does not know its state picks an action by name, so actions are numbered across
 * the whole model. States may offer different actions, but those that can give the same observation
 * after the same action offer the same ones. So do the states of the start belief, and hence those
 * of every belief that follows from it or from a single state.
 *
 * <p>A <em>row</em> is the distribution O(· | action, next state), and an <em>emission</em> is one
 * of its entries. A row's observations are distinct and ascending, and its probabilities are
 * positive and sum to 1 up to rounding.
 */
public final class Pomdp implements Serializable {
  private final Mdp mdp;
  private final SharedActions actions;
  private final List<String> observationNames;
  private final ObservationRows rows;
  private final double @Nullable [] start;

  Pomdp(
      Mdp mdp,
      SharedActions actions,
      List<String> observationNames,
      ObservationRows rows,
      double @Nullable [] start) {
    this.mdp = mdp;
    this.actions = actions;
    this.observationNames = observationNames;
    this.rows = rows;
    this.start = start;
  }

  /** Starts adding observations to an MDP. */
  public static PomdpBuilder builder(Mdp mdp) {
    return new PomdpBuilder(mdp);
  }

  /** The hidden states and their transitions. */
  public Mdp mdp() {
    return mdp;
  }

  /** The number of distinct action names in the model. */
  public int actionCount() {
    return actions.count();
  }

  public String actionName(int action) {
    return actions.name(action);
  }

  /** The model-wide number of a choice's action. */
  public int action(int choice) {
    return actions.ofChoice(choice);
  }

  /** The actions that a state offers, in the order of its choices. */
  public int[] actions(int state) {
    return IntStream.range(mdp.firstChoice(state), mdp.endChoice(state))
        .map(this::action)
        .toArray();
  }

  /** The state's choice for an action, or -1 if it does not offer it. */
  public int choice(int state, int action) {
    for (int choice = mdp.firstChoice(state); choice < mdp.endChoice(state); choice++) {
      if (action(choice) == action) {
        return choice;
      }
    }
    return -1;
  }

  public int observationCount() {
    return observationNames.size();
  }

  public List<String> observationNames() {
    return observationNames;
  }

  public String observationName(int observation) {
    return observationNames.get(observation);
  }

  /** The row of O(· | action, next). It may be -1 only if the action never leads to that state. */
  public int observationRow(int action, int next) {
    return rows.find(action, next);
  }

  public int firstEmission(int row) {
    return rows.firstEmission(row);
  }

  /** One past the row's last emission. */
  public int endEmission(int row) {
    return rows.firstEmission(row + 1);
  }

  public int observation(int emission) {
    return rows.observation(emission);
  }

  public double observationProbability(int emission) {
    return rows.probability(emission);
  }

  /** A copy of the start belief, a probability for each state, where the model has one. */
  public Optional<double[]> start() {
    return Optional.ofNullable(start).map(double[]::clone);
  }

  /**
   * Checks that an agent could act on a belief, given as a probability for each state.
   *
   * @throws BadInputException if two of its possible states offer different actions
   */
  public void requireSameActions(double[] belief) {
    actions.requireSame(belief);
  }

  /** Visits once each action and state to which it can lead: the rows that matter. */
  public void forEachArrival(ArrivalVisitor visitor) {
    actions.forEachArrival(visitor);
  }

  /** Takes an action's model-wide number, and a state to which it can lead. */
  public interface ArrivalVisitor {
    void visit(int action, int next);
  }

  /** Adds what the MDP lacks. Rows that can never apply are left out. */
  void addTo(ContentHash hash) {
    hash.add(observationNames).add(start == null ? new double[0] : start);
    actions.forEachArrival(
        (action, next) -> {
          int row = observationRow(action, next);
          hash.add(endEmission(row) - firstEmission(row));
          for (int e = firstEmission(row); e < endEmission(row); e++) {
            hash.add(observation(e)).add(observationProbability(e));
          }
        });
  }
}
