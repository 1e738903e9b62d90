package org.potentia.format;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.potentia.model.MdpBuilder;

/**
 * Names the choices of a PRISM or Storm model. There a choice is identified by its index in its
 * state, and its label is optional and may repeat. Here it gets a name that is unique in its state:
 * its label, or else its index, with {@code #2}, {@code #3} after repeats.
 *
 * <p>That also matches the actions of look-alike states as those tools do: by label, and among
 * equal labels by order. As in Storm, look-alikes with one choice each match whatever its label.
 */
final class ExplicitChoices {
  private final MdpBuilder builder;
  private final IntArrayList states = new IntArrayList();
  private final IntArrayList indices = new IntArrayList();
  private final List<String> names = new ArrayList<>();

  /** One copy of each name. */
  private final Map<String, String> known = new HashMap<>();

  ExplicitChoices(MdpBuilder builder) {
    this.builder = builder;
  }

  /** Adds a choice, whose label may be empty, and returns the builder's number for it. */
  int add(int state, int index, String label) {
    String name = known.computeIfAbsent(label.isEmpty() ? Integer.toString(index) : label, n -> n);
    states.add(state);
    indices.add(index);
    names.add(name);
    return builder.newChoice(state, name);
  }

  int count() {
    return names.size();
  }

  /** Whether the choice could have this label, which may be empty. */
  boolean allows(int choice, String label) {
    return label.isEmpty() || label.equals(names.get(choice));
  }

  /**
   * Gives the builder the final names.
   *
   * @param observation each state's observation, or -1 for none
   */
  void settleNames(IntUnaryOperator observation) {
    int[] order = IntStream.range(0, count()).toArray();
    IntArrays.stableSort(order, this::compare);
    var soleNames = new Int2ObjectOpenHashMap<String>();
    int end = 0;
    while (end < order.length) {
      int first = end;
      int state = states.getInt(order[first]);
      while (end < order.length && states.getInt(order[end]) == state) {
        end++;
      }
      int seen = observation.applyAsInt(state);
      if (end - first > 1) {
        distinguish(order, first, end);
      } else if (seen >= 0) {
        soleNames.putIfAbsent(seen, names.get(order[first]));
        builder.rename(order[first], soleNames.get(seen));
      }
    }
  }

  private int compare(int choice, int other) {
    int byState = Integer.compare(states.getInt(choice), states.getInt(other));
    return byState != 0 ? byState : Integer.compare(indices.getInt(choice), indices.getInt(other));
  }

  private void distinguish(int[] order, int first, int end) {
    String[] own = new String[end - first];
    Arrays.setAll(own, i -> names.get(order[first + i]));
    if (RepeatedNames.distinguish(own, 0, own.length) > 0) {
      for (int i = 0; i < own.length; i++) {
        builder.rename(order[first + i], own[i]);
      }
    }
  }
}
