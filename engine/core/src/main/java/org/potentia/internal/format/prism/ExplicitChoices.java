package org.potentia.internal.format.prism;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.potentia.internal.format.RepeatedNames;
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

  /** Each choice's state in the high half and its index in the low half. */
  private final LongArrayList keys = new LongArrayList();

  /** Choices by key. Most files never need it, so it is filled only once one is out of order. */
  private final Long2IntOpenHashMap byKey = new Long2IntOpenHashMap();

  private final List<String> names = new ArrayList<>();

  /** One copy of each name. */
  private final Map<String, String> known = new HashMap<>();

  ExplicitChoices(MdpBuilder builder) {
    this.builder = builder;
  }

  /** Adds a choice, whose label may be empty, and returns the builder's number for it. */
  int add(int state, int index, String label) {
    String name = known.computeIfAbsent(label.isEmpty() ? Integer.toString(index) : label, n -> n);
    keys.add(key(state, index));
    names.add(name);
    return builder.newChoice(state, name);
  }

  /** The number of a choice that has been added, or -1. */
  int find(int state, int index) {
    long key = key(state, index);
    long last = keys.isEmpty() ? -1 : keys.topLong();
    if (key == last) {
      return count() - 1;
    }
    if (key > last && byKey.isEmpty()) {
      return -1;
    }
    for (int choice = byKey.size(); choice < count(); choice++) {
      byKey.put(keys.getLong(choice), choice);
    }
    return byKey.getOrDefault(key, -1);
  }

  private static long key(int state, int index) {
    return (long) state << 32 | index;
  }

  private int state(int choice) {
    return (int) (keys.getLong(choice) >> 32);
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
    IntArrays.stableSort(order, (a, b) -> Long.compare(keys.getLong(a), keys.getLong(b)));
    var soleNames = new Int2ObjectOpenHashMap<String>();
    int end = 0;
    while (end < order.length) {
      int first = end;
      int state = state(order[first]);
      while (end < order.length && state(order[end]) == state) {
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
