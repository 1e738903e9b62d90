package org.potentia.model;

import it.unimi.dsi.fastutil.chars.CharArrayList;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.potentia.internal.model.Numbering;
import org.potentia.internal.model.Probabilities;

/**
 * Writes an {@link Mdp} one state after another. Unlike {@link MdpBuilder} it has nothing to sort
 * at the end, and so takes little more memory than the model.
 */
final class MdpRows {
  private final Numbering actions = new Numbering();
  private final IntArrayList firstChoice = IntArrayList.of(0);
  private final IntArrayList action = new IntArrayList();
  private final IntArrayList firstTransition = IntArrayList.of(0);
  private final IntArrayList target = new IntArrayList();
  private int addedLoops;

  // Probabilities are stored as codes until those run out.
  private final ProbabilityCodes codes = new ProbabilityCodes();
  private final CharArrayList coded = new CharArrayList();
  private final DoubleArrayList uncoded = new DoubleArrayList();

  // The state in hand. A key has its target above, and its place in `given` below.
  private final List<LongArrayList> keysByChoice = new ArrayList<>();
  private final DoubleArrayList given = new DoubleArrayList();
  private final DoubleArrayList row = new DoubleArrayList();

  /** By action: its last choice, in this state or an earlier one. */
  private final IntArrayList lastChoice = new IntArrayList();

  int choiceCount() {
    return action.size();
  }

  int transitionCount() {
    return target.size() + given.size();
  }

  /** Adds a transition of the state in hand. */
  void add(String name, int next, double probability) {
    int first = firstChoice.topInt();
    int number = actions.number(name);
    if (number == lastChoice.size()) {
      lastChoice.add(-1);
    }
    if (lastChoice.getInt(number) < first) {
      lastChoice.set(number, action.size());
      action.add(number);
      if (keysByChoice.size() < action.size() - first) {
        keysByChoice.add(new LongArrayList());
      }
    }
    if (probability != 0) {
      keysByChoice.get(lastChoice.getInt(number) - first).add((long) next << 32 | given.size());
      given.add(probability);
    }
  }

  /**
   * Goes on to the next state.
   *
   * @throws BadInputException if an action's probabilities are no distribution
   */
  void endState() {
    int first = firstChoice.topInt();
    if (action.size() == first) {
      add("stay", firstChoice.size() - 1, 1);
      addedLoops++;
    }
    for (int c = first; c < action.size(); c++) {
      try {
        writeRow(keysByChoice.get(c - first));
      } catch (BadInputException e) {
        throw e.at("action '" + actions.names.get(action.getInt(c)) + "'");
      }
    }
    given.clear();
    firstChoice.add(action.size());
  }

  private void writeRow(LongArrayList keys) {
    Arrays.sort(keys.elements(), 0, keys.size());
    row.clear();
    for (int i = 0; i < keys.size(); i++) {
      int next = (int) (keys.getLong(i) >> 32);
      double probability = given.getDouble((int) keys.getLong(i));
      if (!Probabilities.isValid(probability)) {
        throw Probabilities.invalid(probability);
      }
      if (i == 0 || next != target.topInt()) {
        target.add(next);
        row.add(0);
      }
      row.elements()[row.size() - 1] += probability;
    }
    Probabilities.normalise(row.elements(), 0, row.size());
    for (int i = 0; i < row.size(); i++) {
      store(row.getDouble(i));
    }
    keys.clear();
    firstTransition.add(target.size());
  }

  private void store(double probability) {
    if (!codes.isFull()) {
      coded.add(codes.code(probability));
      return;
    }
    if (uncoded.isEmpty()) {
      double[] values = codes.values();
      coded.forEach((char code) -> uncoded.add(values[code]));
      coded.clear();
      coded.trim();
    }
    uncoded.add(probability);
  }

  /** The model, after which this is of no more use. */
  Mdp build(Names stateNames) {
    return new Mdp(
        stateNames,
        List.copyOf(actions.names),
        trimmed(firstChoice),
        trimmed(action),
        trimmed(firstTransition),
        trimmed(target),
        uncoded.isEmpty() ? codes.values() : uncoded.toDoubleArray(),
        uncoded.isEmpty() ? coded.toCharArray() : null,
        addedLoops);
  }

  /** Lets the spare room go before the next array is copied. */
  private static int[] trimmed(IntArrayList list) {
    list.trim();
    return list.elements();
  }
}
