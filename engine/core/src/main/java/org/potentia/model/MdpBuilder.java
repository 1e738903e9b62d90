package org.potentia.model;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.DoubleSupplier;
import org.potentia.internal.model.CountingSort;
import org.potentia.internal.model.Limits;
import org.potentia.internal.model.Numbering;
import org.potentia.internal.model.Probabilities;

/**
 * Collects transitions in any order. Repeats add up, and a state with no action absorbs.
 *
 * <p>States are either all named, by {@link #state}, or all numbered, by {@link #numberedStates}. A
 * fault is a {@link BadInputException} that gives the {@link #source}, the {@link #line}, the state
 * and the action.
 */
public final class MdpBuilder {
  private static final int TRANSITIONS_PER_CHECK = 1 << 16;

  private final Numbering states = new Numbering();
  private final Numbering actions = new Numbering();
  private final BitSet terminal = new BitSet();
  private int numberedStates;
  private boolean actingStatesFirst;
  private String source = "";
  private int line;
  private DoubleSupplier shareRead = () -> 1;

  // The choice last added to by name. Its rows mostly come together, and then need no look-up.
  private int lastChoice = -1;
  private String lastState = "";
  private String lastAction = "";

  private final ChoiceList choices = new ChoiceList();
  private final IntArrayList transitionChoice = new IntArrayList();
  private final IntArrayList transitionTarget = new IntArrayList();
  private final DoubleArrayList transitionProbability = new DoubleArrayList();

  MdpBuilder() {}

  /** Names the file, for messages. */
  public MdpBuilder source(String file) {
    source = file;
    return this;
  }

  /** Says which line of the source the next choices and transitions come from. */
  public MdpBuilder line(long number) {
    line = (int) Math.min(number, Integer.MAX_VALUE);
    return this;
  }

  /**
   * For a source that does not declare its size: what share of it has been read. That is asked only
   * of a model that has outgrown the limits on size or memory, to say how much the whole would
   * need.
   */
  public MdpBuilder shareRead(DoubleSupplier share) {
    shareRead = share;
    return this;
  }

  /**
   * Makes room for a model whose size is known beforehand.
   *
   * @throws BadInputException if that is past the limits on size or memory
   */
  public MdpBuilder reserve(long stateCount, long choiceCount, long transitions) {
    checkSize(stateCount, choiceCount, transitions);
    choices.reserve((int) choiceCount);
    transitionChoice.ensureCapacity((int) transitions);
    transitionTarget.ensureCapacity((int) transitions);
    transitionProbability.ensureCapacity((int) transitions);
    return this;
  }

  /** Raises the number of states to at least {@code count}, named 0, 1, .... */
  public MdpBuilder numberedStates(long count) {
    if (count > numberedStates) {
      checkSize(count, choices.size(), transitionChoice.size());
      numberedStates = (int) count;
    }
    return this;
  }

  /**
   * Lists named states in the order of their first choices, then those with none. The model's state
   * numbers then differ from those that {@link #state} gave.
   */
  public MdpBuilder actingStatesFirst() {
    actingStatesFirst = true;
    return this;
  }

  /** The state's number. States are numbered as they are first named. */
  public int state(String name) {
    return states.number(name);
  }

  /** The states that have been named so far, by number. */
  public List<String> stateNames() {
    return states.names();
  }

  /** The actions that have been named so far. */
  public List<String> actionNames() {
    return actions.names();
  }

  /** Makes a state absorbing: it keeps its actions, but all of them lead back to it. */
  public MdpBuilder terminal(int state) {
    terminal.set(Objects.checkIndex(state, stateCount()));
    return this;
  }

  /** The number of the state's choice with this name, which is added if it is new. */
  public int choice(int state, String action) {
    int choice = choices.find(state, actions.number(action));
    return choice < 0 ? newChoice(state, action) : choice;
  }

  /** Adds a choice, even if the state has another of that name, and returns its number. */
  public int newChoice(int state, String action) {
    return choices.add(Objects.checkIndex(state, stateCount()), actions.number(action), line);
  }

  /** Gives another name to a choice from {@link #newChoice}. */
  public void rename(int choice, String action) {
    choices.setAction(choice, actions.number(action));
  }

  public MdpBuilder add(String state, String action, String next, double probability) {
    if (lastChoice < 0 || !state.equals(lastState) || !action.equals(lastAction)) {
      lastChoice = choice(state(state), action);
      lastState = state;
      lastAction = action;
    }
    return add(lastChoice, state(next), probability);
  }

  /** Adds a transition to a choice from {@link #choice} or {@link #newChoice}. */
  public MdpBuilder add(int choice, int next, double probability) {
    Objects.checkIndex(choice, choices.size());
    Objects.checkIndex(next, stateCount());
    if (!Probabilities.isValid(probability)) {
      throw Probabilities.invalid(probability).at(describe(choice)).at(source, line);
    }
    if (probability > 0) {
      transitionChoice.add(choice);
      transitionTarget.add(next);
      transitionProbability.add(probability);
      if (transitionChoice.size() % TRANSITIONS_PER_CHECK == 0) {
        checkSize(stateCount(), choices.size(), transitionChoice.size());
      }
    }
    return this;
  }

  /**
   * The model so far.
   *
   * @throws BadInputException if it has no state, or a choice's probabilities do not sum to 1
   */
  public Mdp build() {
    if (numberedStates > 0 && !states.names.isEmpty()) {
      throw new IllegalStateException("states must be all named or all numbered");
    }
    if (stateCount() == 0) {
      throw new BadInputException("the model has no states; give it a transition").at(source, 0);
    }
    redirectTerminalStates();
    int loops = addAbsorbingLoops();
    int[] place = statePlaces();
    var byState = new CountingSort(stateCount(), choices.size(), c -> place[choices.state(c)]);
    int[] action = new int[choices.size()];
    int[] choicePlace = new int[action.length];
    for (int c = 0; c < action.length; c++) {
      action[c] = choices.action(byState.members[c]);
      choicePlace[byState.members[c]] = c;
    }
    var rows =
        new CountingSort(
            action.length, transitionChoice.size(), t -> choicePlace[transitionChoice.getInt(t)]);
    double[] probability = mergeRows(rows, place);
    for (int c = 0; c < action.length; c++) {
      try {
        Probabilities.normalise(probability, rows.first[c], rows.first[c + 1]);
      } catch (BadInputException e) {
        throw e.at(describe(byState.members[c])).at(source, choices.line(byState.members[c]));
      }
    }
    int count = rows.first[action.length];
    boolean merged = count < probability.length;
    return new Mdp(
        stateNames(place),
        List.copyOf(actions.names),
        byState.first,
        action,
        rows.first,
        merged ? Arrays.copyOf(rows.members, count) : rows.members,
        merged ? Arrays.copyOf(probability, count) : probability,
        null,
        loops);
  }

  private int stateCount() {
    return Math.max(numberedStates, states.names.size());
  }

  private void redirectTerminalStates() {
    for (int t = 0; !terminal.isEmpty() && t < transitionChoice.size(); t++) {
      int state = choices.state(transitionChoice.getInt(t));
      if (terminal.get(state)) {
        transitionTarget.set(t, state);
      }
    }
  }

  private int addAbsorbingLoops() {
    int loops = 0;
    for (int s = 0; s < stateCount(); s++) {
      if (!choices.acts(s)) {
        add(newChoice(s, "stay"), s, 1);
        loops++;
      }
    }
    return loops;
  }

  /** Each state's number in the model. */
  private int[] statePlaces() {
    int[] place = new int[stateCount()];
    Arrays.setAll(place, s -> actingStatesFirst ? -1 : s);
    int placed = 0;
    for (int c = 0; c < choices.size(); c++) {
      if (place[choices.state(c)] < 0) {
        place[choices.state(c)] = placed++;
      }
    }
    return place;
  }

  /**
   * Turns each row's members, in place, from transitions into distinct ascending targets, and
   * returns their probabilities.
   */
  private double[] mergeRows(CountingSort rows, int[] place) {
    double[] probability = new double[rows.members.length];
    long[] sorted = new long[0];
    int count = 0;
    for (int c = 0; c + 1 < rows.first.length; c++) {
      int size = rows.first[c + 1] - rows.first[c];
      sorted = size > sorted.length ? new long[2 * size] : sorted;
      for (int i = 0; i < size; i++) {
        int transition = rows.members[rows.first[c] + i];
        sorted[i] = (long) place[transitionTarget.getInt(transition)] << 32 | transition;
      }
      Arrays.sort(sorted, 0, size);
      rows.first[c] = count;
      for (int i = 0; i < size; i++) {
        if (i == 0 || sorted[i] >> 32 != sorted[i - 1] >> 32) {
          rows.members[count++] = (int) (sorted[i] >> 32);
        }
        probability[count - 1] += transitionProbability.getDouble((int) sorted[i]);
      }
    }
    rows.first[rows.first.length - 1] = count;
    return probability;
  }

  private Names stateNames(int[] place) {
    if (numberedStates > 0) {
      return Names.numbered(numberedStates);
    }
    String[] names = new String[place.length];
    for (int s = 0; s < place.length; s++) {
      names[place[s]] = states.names.get(s);
    }
    return Names.of(names);
  }

  private void checkSize(long stateCount, long choiceCount, long transitions) {
    double rows = (double) Math.max(stateCount, choiceCount);
    double entries = Math.max(rows, (double) transitions);
    // The lists with their spare room, the arrays that build() adds, and the names with their maps.
    double bytes =
        16 * Math.max(entries, transitionChoice.elements().length)
            + choices.bytes(rows)
            + 12 * entries
            + 16 * rows
            + 14 * (double) stateCount
            + 120.0 * states.names.size();
    if (!Limits.allow((double) stateCount, entries, bytes)) {
      // Before the first routine check, only a declared size or a state's number can be too large.
      double share = transitionChoice.size() < TRANSITIONS_PER_CHECK ? 1 : shareRead.getAsDouble();
      double allStates = (double) stateCount / (numberedStates > 0 ? 1 : share);
      throw Limits.refusal(allStates, entries / share, bytes / share).at(source, 0);
    }
  }

  private String describe(int choice) {
    int state = choices.state(choice);
    return "state '"
        + (numberedStates > 0 ? Integer.toString(state) : states.names.get(state))
        + "', action '"
        + actions.names.get(choices.action(choice))
        + "'";
  }
}
