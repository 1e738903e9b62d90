package org.potentia.internal.model;

import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.io.Serializable;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Numbers names as they are first met. Unicode's different encodings of one name, such as é as one
 * character or two, are that one name, which keeps its first spelling.
 */
public final class Numbering implements Serializable {
  /** Text below this is composed already, which spares loading Unicode's tables. */
  private static final char FIRST_COMBINING_MARK = 0x300;

  private static final long UNPACKED = -1;

  public final List<String> names = new ArrayList<>();

  /** Short names are their own keys, so finding one follows no pointers through a large heap. */
  private final Long2IntOpenHashMap shortNumbers = new Long2IntOpenHashMap();

  /** The others are in the JDK's map, since it stays fast where many names share a hash code. */
  private final Map<String, Integer> numbers = new HashMap<>();

  /** Starts with no names. */
  public Numbering() {}

  /** The names so far, by number. */
  public List<String> names() {
    return Collections.unmodifiableList(names);
  }

  /** The name's number, which is the next one if it is new. */
  public int number(String name) {
    int number = find(name);
    if (number < 0) {
      number = names.size();
      String key = composed(name);
      long packed = packed(key);
      if (packed == UNPACKED) {
        numbers.put(key, number);
      } else {
        shortNumbers.put(packed, number);
      }
      names.add(name);
    }
    return number;
  }

  /** The number of a name that has been met, or -1. */
  public int find(String name) {
    String key = composed(name);
    long packed = packed(key);
    return packed == UNPACKED
        ? numbers.getOrDefault(key, -1)
        : shortNumbers.getOrDefault(packed, -1);
  }

  /** Up to nine ASCII characters, in seven bits each. */
  private static long packed(String name) {
    if (name.length() > 9) {
      return UNPACKED;
    }
    long packed = 0;
    for (int i = 0; i < name.length(); i++) {
      char c = name.charAt(i);
      if (c == 0 || c > 0x7f) {
        return UNPACKED;
      }
      packed = packed << 7 | c;
    }
    return packed;
  }

  private static String composed(String name) {
    for (int i = 0; i < name.length(); i++) {
      if (name.charAt(i) >= FIRST_COMBINING_MARK) {
        return Normalizer.normalize(name, Normalizer.Form.NFC);
      }
    }
    return name;
  }
}
