package org.potentia.model;

import java.io.Serializable;
import org.potentia.internal.model.Graphemes;
import org.potentia.internal.model.Numbering;

/**
 * Numbers a drawing's {@linkplain Graphemes characters}: by code point, or from past the last code
 * point for those that have several.
 */
final class Alphabet implements Serializable {
  private static final int FIRST_CLUSTER = Character.MAX_CODE_POINT + 1;

  private final Numbering clusters = new Numbering();

  int[] encode(String text) {
    return Graphemes.areChars(text)
        ? text.chars().toArray()
        : Graphemes.of(text).stream().mapToInt(this::code).toArray();
  }

  private int code(String character) {
    return character.codePointCount(0, character.length()) == 1
        ? character.codePointAt(0)
        : FIRST_CLUSTER + clusters.number(character);
  }

  String decode(int code) {
    return code < FIRST_CLUSTER
        ? Character.toString(code)
        : clusters.names.get(code - FIRST_CLUSTER);
  }
}
