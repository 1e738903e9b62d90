package org.potentia.internal.format;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;

/** Makes the names of one state's actions distinct. */
public final class RepeatedNames {
  private RepeatedNames() {}

  /**
   * Adds {@code #2} to the second use of a name in the range, {@code #3} to the third, and so on,
   * passing over names that are taken.
   *
   * @return how many it changed
   */
  public static int distinguish(String[] names, int from, int to) {
    var taken = new HashSet<String>();
    var repeats = new ArrayList<Integer>();
    for (int i = from; i < to; i++) {
      if (!taken.add(names[i])) {
        repeats.add(i);
      }
    }
    var suffixes = new HashMap<String, Integer>();
    for (int i : repeats) {
      String name = names[i];
      do {
        names[i] = name + "#" + (suffixes.merge(name, 1, Integer::sum) + 1);
      } while (!taken.add(names[i]));
    }
    return repeats.size();
  }
}
