package org.potentia.model;

import java.util.function.IntUnaryOperator;

/** The items 0, 1, ... gathered by group, in their own order within each: a counting sort. */
final class Groups {
  /** Where each group starts in {@link #members}, then the number of items. */
  final int[] first;

  final int[] members;

  Groups(int groups, int items, IntUnaryOperator groupOf) {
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
}
