package org.potentia.model;

import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/** Numbers names as they are first met. */
final class Numbering implements Serializable {
  /** The names so far, by number. */
  final List<String> names = new ArrayList<>();

  private final Object2IntOpenHashMap<String> numbers = new Object2IntOpenHashMap<>();

  int number(String name) {
    int number = find(name);
    if (number < 0) {
      number = names.size();
      numbers.put(name, number);
      names.add(name);
    }
    return number;
  }

  /** The number of a name that has been met, or -1. */
  int find(String name) {
    return numbers.getOrDefault(name, -1);
  }
}
