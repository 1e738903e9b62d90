package org.potentia.model;

import static org.potentia.model.ObservationRows.ANY_ACTION;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.DoubleSupplier;
import org.jspecify.annotations.Nullable;
import org.potentia.internal.model.CountingSort;
import org.potentia.internal.model.Limits;
import org.potentia.internal.model.Numbering;
import org.potentia.internal.model.Probabilities;

/**
 * Collects the observations of an MDP in any order. Repeats add up. A fault is a {@link
 * BadInputException} that gives the {@link #source}, the {@link #line}, the state and the action.
 */
public final class PomdpBuilder {
  private static final int ENTRIES_PER_CHECK = 1 << 16;

  private final Mdp mdp;
  private final SharedActions actions;
  private final Numbering observations = new Numbering();
  private double @Nullable [] start;
  private String source = "";
  private int line;
  private DoubleSupplier shareRead = () -> 1;

  private final IntArrayList entryAction = new IntArrayList();
  private final IntArrayList entryNext = new IntArrayList();
  private final IntArrayList entryObservation = new IntArrayList();
  private final IntArrayList entryLine = new IntArrayList();
  private final DoubleArrayList entryProbability = new DoubleArrayList();

  PomdpBuilder(Mdp mdp) {
    this.mdp = mdp;
    this.actions = new SharedActions(mdp);
  }

  /** Names the file, for messages. */
  public PomdpBuilder source(String file) {
    source = file;
    return this;
  }

  /** Says which line of the source the next entries, or the start belief, come from. */
  public PomdpBuilder line(long number) {
    line = (int) Math.min(number, Integer.MAX_VALUE);
    return this;
  }

  /** As {@link MdpBuilder#shareRead}. */
  public PomdpBuilder shareRead(DoubleSupplier share) {
    shareRead = share;
    return this;
  }

  /**
   * Makes room for a number of entries that is known beforehand.
   *
   * @throws BadInputException if that is past the limits on size or memory
   */
  public PomdpBuilder reserve(long entries) {
    checkSize((double) entries);
    for (IntArrayList list : List.of(entryAction, entryNext, entryObservation, entryLine)) {
      list.ensureCapacity((int) entries);
    }
    entryProbability.ensureCapacity((int) entries);
    return this;
  }

  /** The observation's number. Observations are numbered as they are first named. */
  public int observation(String name) {
    return observations.number(name);
  }

  /** The model-wide number of one of the MDP's actions. */
  public int action(String name) {
    int action = actions.find(name);
    if (action < 0) {
      String cause =
          "the model has no action '" + name + "'; its first is '" + actions.name(0) + "'";
      throw new BadInputException(cause).at(source, line);
    }
    return action;
  }

  /** The number of one of the MDP's states. */
  public int state(String name) {
    try {
      return mdp.state(name);
    } catch (BadInputException e) {
      throw e.at(source, line);
    }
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
    Objects.checkIndex(observation, observations.names.size());
    if (!Probabilities.isValid(probability)) {
      throw Probabilities.invalid(probability).at(describe(action, next)).at(source, line);
    }
    if (entryNext.size() % ENTRIES_PER_CHECK == 0) {
      checkSize(entryNext.size());
    }
    entryAction.add(action);
    entryNext.add(next);
    entryObservation.add(observation);
    entryLine.add(line);
    entryProbability.add(probability);
    return this;
  }

  /** Sets the start belief: a probability for each state. */
  public PomdpBuilder start(double[] belief) {
    double[] scaled = belief.clone();
    try {
      if (scaled.length != mdp.stateCount()) {
        throw new BadInputException("give a probability for each state, not " + scaled.length);
      }
      Probabilities.checkAndNormalise(scaled);
      actions.requireSame(scaled);
    } catch (BadInputException e) {
      throw e.at("the start belief").at(source, line);
    }
    start = scaled;
    return this;
  }

  /**
   * The model so far.
   *
   * @throws BadInputException if a row does not sum to 1, an action can lead to a state with no row
   *     for it, or states that look alike offer different actions
   */
  public Pomdp build() {
    observeAbsorbingStates();
    var pomdp = new Pomdp(mdp, actions, List.copyOf(observations.names), rows(), start);
    try {
      actions.requireDistinct();
      checkArrivals(pomdp);
    } catch (BadInputException e) {
      throw e.at(source, 0);
    }
    return pomdp;
  }

  /**
   * A state with no action is given {@code stay}, of which its source knows nothing. The agent has
   * no choice left there, so what it sees cannot matter, and a missing row is filled in.
   */
  private void observeAbsorbingStates() {
    int stay = actions.find(Move.STAY.actionName());
    if (stay < 0) {
      return;
    }
    var unobserved = new BitSet();
    var entered = new BitSet();
    for (int state = 0; state < mdp.stateCount(); state++) {
      boolean idle = mdp.endChoice(state) - mdp.firstChoice(state) == 1;
      for (int c = mdp.firstChoice(state); c < mdp.endChoice(state); c++) {
        for (int t = mdp.firstTransition(c);
            t < mdp.endTransition(c) && actions.ofChoice(c) == stay;
            t++) {
          boolean absorbing = idle && mdp.target(t) == state && mdp.probability(t) == 1;
          (absorbing ? unobserved : entered).set(mdp.target(t));
        }
      }
    }
    unobserved.andNot(entered);
    for (int entry = 0; entry < entryNext.size(); entry++) {
      if (entryAction.getInt(entry) == stay || entryAction.getInt(entry) == ANY_ACTION) {
        unobserved.clear(entryNext.getInt(entry));
      }
    }
    String name = "absorbed";
    while (observations.find(name) >= 0) {
      name += "'";
    }
    for (int state : unobserved.stream().toArray()) {
      add(stay, state, observation(name), 1);
    }
  }

  private ObservationRows rows() {
    int[] order = new CountingSort(mdp.stateCount(), entryNext.size(), entryNext::getInt).members;
    IntArrays.stableSort(order, this::compareEntries);
    var rowState = new IntArrayList();
    var rowAction = new IntArrayList();
    var firstEmission = IntArrayList.of(0);
    var observation = new IntArrayList(order.length);
    double[] probability = new double[order.length];
    int i = 0;
    while (i < order.length) {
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
      normalise(probability, first, observation.size(), head);
      rowState.add(entryNext.getInt(head));
      rowAction.add(entryAction.getInt(head));
      firstEmission.add(observation.size());
    }
    return new ObservationRows(
        new CountingSort(mdp.stateCount(), rowState.size(), rowState::getInt).first,
        rowAction.toIntArray(),
        firstEmission.toIntArray(),
        observation.toIntArray(),
        Arrays.copyOf(probability, observation.size()));
  }

  private void normalise(double[] probability, int from, int to, int entry) {
    try {
      Probabilities.normalise(probability, from, to);
    } catch (BadInputException e) {
      throw e.at(describe(entryAction.getInt(entry), entryNext.getInt(entry)))
          .at(source, entryLine.getInt(entry));
    }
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
    int[] lastAction = new int[pomdp.observationCount()];
    int[] firstToShow = new int[pomdp.observationCount()];
    Arrays.fill(lastAction, -1);
    actions.forEachArrival(
        (action, next) -> {
          int row = requireRow(pomdp, action, next);
          for (int e = pomdp.firstEmission(row); e < pomdp.endEmission(row); e++) {
            int seen = pomdp.observation(e);
            if (lastAction[seen] != action) {
              lastAction[seen] = action;
              firstToShow[seen] = next;
            } else if (!actions.same(firstToShow[seen], next)) {
              throw actions.differ(
                  firstToShow[seen],
                  next,
                  "look alike (both can give observation '%s' after action '%s')"
                      .formatted(pomdp.observationName(seen), actions.name(action)));
            }
          }
        });
  }

  private int requireRow(Pomdp pomdp, int action, int next) {
    int row = pomdp.observationRow(action, next);
    if (row < 0) {
      throw new BadInputException(
          "action '%s' can lead to state '%s', but no observation is given there; add a row for it"
              .formatted(actions.name(action), mdp.stateName(next)));
    }
    return row;
  }

  private void checkSize(double entries) {
    if (!Limits.allow(mdp.stateCount(), entries, bytes(entries))) {
      double all = entries / shareRead.getAsDouble();
      throw Limits.refusal(mdp.stateCount(), all, bytes(all))
          .at("with its observations")
          .at(source, 0);
    }
  }

  /** The MDP, its shared actions, and the entries while they are sorted into rows. */
  private double bytes(double entries) {
    return 24.0 * mdp.stateCount()
        + 16.0 * mdp.choiceCount()
        + 12.0 * mdp.transitionCount()
        + 72 * Math.max(entries, mdp.stateCount());
  }

  private String describe(int action, int next) {
    String after = action == ANY_ACTION ? "" : " after action '" + actions.name(action) + "'";
    return "the observations in state '" + mdp.stateName(next) + "'" + after;
  }
}
