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

  private static final Pattern WIDE_SPACE = Pattern.compile("\\p{Zs}");

  private Graphemes() {}

  /** A line of a drawing, with each character in one spelling and every kind of space alike. */
  public static String plain(String line) {
    return line.chars().allMatch(c -> c < 0x80)
        ? line
        : WIDE_SPACE.matcher(String.join("", of(line))).replaceAll(" ");
  }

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
