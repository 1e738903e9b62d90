package org.potentia.model;

import static org.potentia.model.ObservationRows.ANY_ACTION;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.objects.Object2IntLinkedOpenHashMap;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Collects the observations of an MDP in any order. Repeats add up, and a row within 1e-4 of
 * summing to 1 is rescaled. Every fault is a {@link BadInputException}.
 */
public final class PomdpBuilder {
  private final Mdp mdp;
  private final SharedActions actions;
  private final Object2IntOpenHashMap<String> states = new Object2IntOpenHashMap<>();
  private final Object2IntLinkedOpenHashMap<String> observations =
      new Object2IntLinkedOpenHashMap<>();
  private final IntArrayList entryAction = new IntArrayList();
  private final IntArrayList entryNext = new IntArrayList();
  private final IntArrayList entryObservation = new IntArrayList();
  private final DoubleArrayList entryProbability = new DoubleArrayList();
  private double @Nullable [] start;

  PomdpBuilder(Mdp mdp) {
    this.mdp = mdp;
    this.actions = new SharedActions(mdp);
  }

  /** The observation's number. Observations are numbered as they are first named. */
  public int observation(String name) {
    return observations.computeIfAbsent(name, _ -> observations.size());
  }

  /** The model-wide number of one of the MDP's actions. */
  public int action(String name) {
    int action = actions.number(name);
    if (action < 0) {
      throw new BadInputException(
          "the model has no action '" + name + "'; its first is '" + actions.name(0) + "'");
    }
    return action;
  }

  /** The number of one of the MDP's states. Unlike {@link Mdp#state}, it takes constant time. */
  public int state(String name) {
    for (int state = states.size(); state < mdp.stateCount(); state++) {
      states.put(mdp.stateName(state), state);
    }
    int state = states.getOrDefault(name, -1);
    return state >= 0 ? state : mdp.state(name);
  }

  /** Adds to O(observation | action, next). */
  public PomdpBuilder add(String action, String next, String observation, double probability) {
    return add(action(action), state(next), observation(observation), probability);
  }

  /** Adds to O(observation | action, next), all given by number. */
  public PomdpBuilder add(int action, int next, int observation, double probability) {
    return entry(Objects.checkIndex(action, actions.count()), next, observation, probability);
  }

  /** Adds to O(observation | a, next) for every action a that has no row of its own there. */
  public PomdpBuilder addForAnyAction(int next, int observation, double probability) {
    return entry(ANY_ACTION, next, observation, probability);
  }

  private PomdpBuilder entry(int action, int next, int observation, double probability) {
    Objects.checkIndex(next, mdp.stateCount());
    Objects.checkIndex(observation, observations.size());
    requireProbability(probability, () -> describe(action, next));
    entryAction.add(action);
    entryNext.add(next);
    entryObservation.add(observation);
    entryProbability.add(probability);
    return this;
  }

  /** Sets the start belief: a probability for each state. */
  public PomdpBuilder start(double[] belief) {
    if (belief.length != mdp.stateCount()) {
      throw new BadInputException(
          "the start belief has %s probabilities for %s states; give one for each"
              .formatted(belief.length, mdp.stateCount()));
    }
    double[] scaled = belief.clone();
    rescale(scaled, 0, scaled.length, () -> "the start belief");
    actions.requireSame(scaled, "the start belief");
    start = scaled;
    return this;
  }

  public Pomdp build() {
    var pomdp = new Pomdp(mdp, actions, List.copyOf(observations.keySet()), rows(), start);
    checkArrivals(pomdp);
    return pomdp;
  }

  private ObservationRows rows() {
    int[] order = IntStream.range(0, entryNext.size()).toArray();
    IntArrays.stableSort(order, this::compareEntries);
    int[] firstRow = new int[mdp.stateCount() + 1];
    var rowAction = new IntArrayList();
    var firstEmission = IntArrayList.of(0);
    var observation = new IntArrayList(order.length);
    double[] probability = new double[order.length];
    for (int i = 0; i < order.length; ) {
      int head = order[i];
      int first = observation.size();
      for (; i < order.length && compareRows(head, order[i]) == 0; i++) {
        double p = entryProbability.getDouble(order[i]);
        int seen = entryObservation.getInt(order[i]);
        if (p > 0) {
          if (observation.size() == first || observation.topInt() != seen) {
            observation.add(seen);
          }
          probability[observation.size() - 1] += p;
        }
      }
      int action = entryAction.getInt(head);
      int next = entryNext.getInt(head);
      rescale(probability, first, observation.size(), () -> describe(action, next));
      firstRow[next + 1]++;
      rowAction.add(action);
      firstEmission.add(observation.size());
    }
    for (int state = 0; state < mdp.stateCount(); state++) {
      firstRow[state + 1] += firstRow[state];
    }
    return new ObservationRows(
        firstRow,
        rowAction.toIntArray(),
        firstEmission.toIntArray(),
        observation.toIntArray(),
        Arrays.copyOf(probability, observation.size()));
  }

  private int compareRows(int entry, int other) {
    int byState = Integer.compare(entryNext.getInt(entry), entryNext.getInt(other));
    return byState != 0
        ? byState
        : Integer.compare(entryAction.getInt(entry), entryAction.getInt(other));
  }

  private int compareEntries(int entry, int other) {
    int byRow = compareRows(entry, other);
    return byRow != 0
        ? byRow
        : Integer.compare(entryObservation.getInt(entry), entryObservation.getInt(other));
  }

  /** Every state that an action can reach needs a row, and the same actions as its look-alikes. */
  private void checkArrivals(Pomdp pomdp) {
    // Going action by action, a stamp of action + 1 marks what has been met under the current one.
    int[] stateStamp = new int[mdp.stateCount()];
    int[] observationStamp = new int[pomdp.observationCount()];
    int[] firstToShow = new int[pomdp.observationCount()];
    for (int choice : actions.choicesByAction()) {
      int action = actions.ofChoice(choice);
      for (int t = mdp.firstTransition(choice); t < mdp.endTransition(choice); t++) {
        int next = mdp.target(t);
        if (stateStamp[next] == action + 1) {
          continue;
        }
        stateStamp[next] = action + 1;
        int row = requireRow(pomdp, action, next);
        for (int e = pomdp.firstEmission(row); e < pomdp.endEmission(row); e++) {
          int seen = pomdp.observation(e);
          if (observationStamp[seen] != action + 1) {
            observationStamp[seen] = action + 1;
            firstToShow[seen] = next;
          } else if (!actions.same(firstToShow[seen], next)) {
            throw actions.differ(
                firstToShow[seen],
                next,
                "look alike (both can give observation '%s' after action '%s')"
                    .formatted(pomdp.observationName(seen), actions.name(action)));
          }
        }
      }
    }
  }

  private int requireRow(Pomdp pomdp, int action, int next) {
    int row = pomdp.observationRow(action, next);
    if (row < 0) {
      throw new BadInputException(
          "action '%s' can lead to state '%s', but no observation is given for that; add a row for it"
              .formatted(actions.name(action), mdp.stateName(next)));
    }
    return row;
  }

  private String describe(int action, int next) {
    String after = action == ANY_ACTION ? "" : " after action '" + actions.name(action) + "'";
    return "the observations in state '" + mdp.stateName(next) + "'" + after;
  }

  private static void rescale(double[] probability, int from, int to, Supplier<String> owner) {
    double sum = 0;
    for (int i = from; i < to; i++) {
      requireProbability(probability[i], owner);
      sum += probability[i];
    }
    if (!(Math.abs(sum - 1) <= 1e-4)) {
      throw new BadInputException(
          "the probabilities of %s sum to %s; make them sum to 1"
              .formatted(owner.get(), (float) sum));
    }
    for (int i = from; i < to; i++) {
      probability[i] /= sum;
    }
  }

  private static void requireProbability(double probability, Supplier<String> owner) {
    if (!(probability >= 0)) {
      throw new BadInputException(
          "a probability of %s is %s; use a number from 0 to 1"
              .formatted(owner.get(), probability));
    }
  }
}
