package org.potentia.model;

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

  final List<String> names = new ArrayList<>();

  /** The JDK's map, since it stays fast where many names share a hash code. */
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
      numbers.put(composed(name), number);
      names.add(name);
    }
    return number;
  }

  /** The number of a name that has been met, or -1. */
  public int find(String name) {
    return numbers.getOrDefault(composed(name), -1);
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
