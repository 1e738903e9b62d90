package org.potentia.internal.model;

import java.text.Normalizer;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Splits text into what a person sees as characters: Unicode's extended grapheme clusters. An emoji
 * or an accented letter may be several code points.
 */
public final class Graphemes {
  private static final char SOFT_HYPHEN = 0xAD;
  private static final Pattern CLUSTER = Pattern.compile("\\X");

  /** Variation selectors choose only how a character is drawn, and the others are not drawn. */
  private static final Pattern UNSEEN =
      Pattern.compile("[\\uFE0E\\uFE0F\\u00AD\\u200B\\u200E\\u200F\\u2060\\uFEFF]");

  private Graphemes() {}

  /** The text's characters, each in one spelling however it was encoded. */
  public static List<String> of(String text) {
    if (areChars(text)) {
      return text.chars().mapToObj(Character::toString).toList();
    }
    return CLUSTER
        .matcher(UNSEEN.matcher(text).replaceAll(""))
        .results()
        .map(cluster -> composed(cluster.group()))
        .toList();
  }

  public static int count(String text) {
    return areChars(text) ? text.length() : of(text).size();
  }

  /** Whether each {@code char} is surely a character, which spares large drawings the pattern. */
  public static boolean areChars(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) >= SOFT_HYPHEN) {
        return false;
      }
    }
    return true;
  }

  private static String composed(String cluster) {
    return cluster.length() == 1 ? cluster : Normalizer.normalize(cluster, Normalizer.Form.NFC);
  }
}
