package org.potentia.model;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.potentia.internal.model.ContentHash;
import org.potentia.internal.model.RowSource;
import org.potentia.internal.model.Spelling;

/**
 * The states, actions and transition probabilities of a finite MDP, without rewards. Immutable.
 *
 * <p>A <em>choice</em> is an action at one state. States, choices and transitions are numbered from
 * 0 and nest as in a compressed sparse row matrix. Every state has a choice. A choice's targets are
 * distinct and ascending, and its probabilities are positive and sum to 1 up to rounding.
 */
public final class Mdp implements Serializable {
  private final Names stateNames;
  private final List<String> actionNames;
  private final int[] firstChoice;
  private final int[] action;
  private final int[] firstTransition;
  private final int[] target;

  /** By transition; or by code, in a model with so few distinct ones that it has {@link #code}. */
  private final double[] probability;

  private final char @Nullable [] code;
  private final int addedLoops;

  /** Takes ownership of the arrays. Both offset arrays end with the total count. */
  Mdp(
      Names stateNames,
      List<String> actionNames,
      int[] firstChoice,
      int[] action,
      int[] firstTransition,
      int[] target,
      double[] probability,
      char @Nullable [] code,
      int addedLoops) {
    this.stateNames = stateNames;
    this.actionNames = actionNames;
    this.firstChoice = firstChoice;
    this.action = action;
    this.firstTransition = firstTransition;
    this.target = target;
    this.probability = probability;
    this.code = code;
    this.addedLoops = addedLoops;
  }

  /** Starts an empty model. */
  public static MdpBuilder builder() {
    return new MdpBuilder();
  }

  /**
   * For the engine's own use: a model of numbered states, in far less memory than a builder takes.
   */
  public static Mdp derived(int states, RowSource source) {
    var rows = new MdpRows();
    for (int state = 0; state < states; state++) {
      source.write(state, rows::add);
      rows.endState();
    }
    return rows.build(Names.numbered(states));
  }

  public int stateCount() {
    return firstChoice.length - 1;
  }

  public int choiceCount() {
    return action.length;
  }

  public int transitionCount() {
    return target.length;
  }

  /** The transitions that were given: all but the loops added to states with no action. */
  public int givenTransitionCount() {
    return target.length - addedLoops;
  }

  /** The most choices at one state. */
  public int mostChoices() {
    int most = 0;
    for (int s = 0; s < stateCount(); s++) {
      most = Math.max(most, endChoice(s) - firstChoice(s));
    }
    return most;
  }

  /** The number of states that no action leaves. */
  public int absorbingCount() {
    return (int) IntStream.range(0, stateCount()).filter(this::isAbsorbing).count();
  }

  /** Whether no action leaves the state. */
  public boolean isAbsorbing(int state) {
    int t = firstTransition[firstChoice[state]];
    int end = firstTransition[firstChoice[state + 1]];
    while (t < end && target[t] == state) {
      t++;
    }
    return t == end;
  }

  /**
   * This model with one more state, the last, to which every absorbing state leads instead. With a
   * reward of 0 there, an absorbing state pays once. All other numbers stay as they are.
   */
  public Mdp episodic() {
    int end = stateCount();
    int[] targets = with(target, end);
    IntStream.range(0, end)
        .filter(this::isAbsorbing)
        .forEach(
            s ->
                Arrays.fill(
                    targets,
                    firstTransition[firstChoice[s]],
                    firstTransition[firstChoice[s + 1]],
                    end));
    double[] probabilities = Arrays.copyOf(probability, probability.length + 1);
    probabilities[probability.length] = 1;
    char[] codes = code == null ? null : Arrays.copyOf(code, targets.length);
    if (codes != null) {
      codes[target.length] = (char) probability.length;
    }
    return new Mdp(
        stateNames.followedBy("(ended)"),
        actionNames,
        with(firstChoice, choiceCount() + 1),
        with(action, 0),
        with(firstTransition, targets.length),
        targets,
        probabilities,
        codes,
        addedLoops + 1);
  }

  private static int[] with(int[] array, int last) {
    int[] longer = Arrays.copyOf(array, array.length + 1);
    longer[array.length] = last;
    return longer;
  }

  public int firstChoice(int state) {
    return firstChoice[state];
  }

  /** One past the state's last choice. */
  public int endChoice(int state) {
    return firstChoice[state + 1];
  }

  public int firstTransition(int choice) {
    return firstTransition[choice];
  }

  /** One past the choice's last transition. */
  public int endTransition(int choice) {
    return firstTransition[choice + 1];
  }

  public int target(int transition) {
    return target[transition];
  }

  public double probability(int transition) {
    return probability[code == null ? transition : code[transition]];
  }

  /** The probability that the choice leads to the state. */
  public double probability(int choice, int state) {
    int t =
        Arrays.binarySearch(target, firstTransition[choice], firstTransition[choice + 1], state);
    return t < 0 ? 0 : probability(t);
  }

  /** The states' names, in the order of every table. Its {@code indexOf} takes constant time. */
  public List<String> stateNames() {
    return stateNames;
  }

  public String stateName(int state) {
    return stateNames.get(state);
  }

  public String actionName(int choice) {
    return actionNames.get(action[choice]);
  }

  /** Whether every choice has a single target. */
  public boolean isDeterministic() {
    return target.length == action.length;
  }

  /** The expectation of {@code values}, one for each state, after the choice. */
  public double expectation(int choice, double[] values) {
    double sum = 0;
    for (int t = firstTransition[choice]; t < firstTransition[choice + 1]; t++) {
      sum += probability(t) * values[target[t]];
    }
    return sum;
  }

  /**
   * The number of the state with this name.
   *
   * @throws BadInputException if there is none
   */
  public int state(String name) {
    int state = findState(name);
    if (state < 0) {
      throw new BadInputException(
          "the model has no state '%s'%s; its first is '%s'"
              .formatted(name, Spelling.hint(name, stateNames), stateName(0)));
    }
    return state;
  }

  /**
   * The number of the state with this name, or -1. A cell may be typed as {@code 0,1}, and 3 as
   * {@code 3.0}.
   */
  public int findState(String name) {
    int state = stateNames.indexOf(name);
    state = state >= 0 ? state : stateNames.indexOf(Spelling.asCell(name));
    return state >= 0 ? state : stateNames.indexOf(Spelling.asWhole(name));
  }

  void addTo(ContentHash hash) {
    // Actions are renumbered by first use, so that the order in which they were read is no matter.
    int[] renumbered = new int[actionNames.size()];
    var used = new ArrayList<String>();
    hash.add(stateNames).add(firstChoice);
    for (int number : action) {
      if (renumbered[number] == 0) {
        used.add(actionNames.get(number));
        renumbered[number] = used.size();
      }
      hash.add(renumbered[number]);
    }
    hash.add(used).add(firstTransition).add(target).add(target.length, this::probability);
  }
}
