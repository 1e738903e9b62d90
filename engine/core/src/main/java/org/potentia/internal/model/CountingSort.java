package org.potentia.internal.model;

import java.util.function.IntUnaryOperator;

/** The items 0, 1, ... gathered by group, in their own order within each: a counting sort. */
public final class CountingSort {
  /** Where each group starts in {@link #members}, then the number of items. */
  public final int[] first;

  public final int[] members;

  public CountingSort(int groups, int items, IntUnaryOperator groupOf) {
    first = new int[groups + 1];
    members = new int[items];
    for (int item = 0; item < items; item++) {
      first[groupOf.applyAsInt(item)]++;
    }
    for (int group = 0; group < groups; group++) {
      first[group + 1] += first[group];
    }
    for (int item = items - 1; item >= 0; item--) {
      members[--first[groupOf.applyAsInt(item)]] = item;
    }
  }

  /** The items in the order of their keys, which are small and not negative. Ties keep theirs. */
  public static int[] sorted(int[] items, IntUnaryOperator key) {
    int[] keys = new int[items.length];
    int largest = 0;
    for (int i = 0; i < items.length; i++) {
      keys[i] = key.applyAsInt(items[i]);
      largest = Math.max(largest, keys[i]);
    }
    return new CountingSort(largest + 1, keys.length, i -> keys[i]).pick(items);
  }

  /** Each item's value, in the order of the {@link #members}. */
  public int[] pick(int[] valueOfItem) {
    int[] values = new int[members.length];
    for (int i = 0; i < values.length; i++) {
      values[i] = valueOfItem[members[i]];
    }
    return values;
  }
}
