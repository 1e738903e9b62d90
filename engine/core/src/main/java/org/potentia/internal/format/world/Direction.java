package org.potentia.internal.format.world;

import java.util.List;

/** Clockwise, so that a turn is a step through the constants. */
enum Direction {
  UP,
  RIGHT,
  DOWN,
  LEFT;

  static final List<Direction> ALL = List.of(values());
  static final List<String> WORDS = List.of("up", "right", "down", "left");

  static Direction named(String word) {
    return ALL.get(WORDS.indexOf(word));
  }

  /** After so many quarter turns clockwise. */
  Direction turned(int quarters) {
    return ALL.get((index() + quarters) & 3);
  }

  /** Its place in {@link #ALL} and {@link #WORDS}. */
  @SuppressWarnings("EnumOrdinal")
  int index() {
    return ordinal();
  }
}
