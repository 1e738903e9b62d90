package org.potentia.internal.model;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Suggests the name that a misspelt one was meant to be. */
public final class Spelling {
  private static final Pattern CELL = Pattern.compile("\\(? *(\\d+) *, *(\\d+) *\\)?");

  private static final Pattern FLOAT =
      Pattern.compile("-?\\d+([.,]\\d+|([.,]\\d+)?[eE][-+]\\d\\d)");

  private Spelling() {}

  /**
   * The name {@code 3} for {@code 3.0} or {@code 3e+00}, as a column of floats spells it. Other
   * text is left as it is.
   */
  public static String asWhole(String name) {
    if (!isFloat(name)) {
      return name;
    }
    double number = Double.parseDouble(name.replace(',', '.'));
    return number == Math.rint(number) && Math.abs(number) < 0x1p53
        ? Long.toString((long) number)
        : name;
  }

  private static boolean isFloat(String name) {
    // Spares integers and words the pattern.
    int digits = name.startsWith("-") ? 1 : 0;
    while (digits < name.length() && Character.isDigit(name.charAt(digits))) {
      digits++;
    }
    return digits > 0 && digits < name.length() && FLOAT.matcher(name).matches();
  }

  /**
   * A name that is another of the list {@linkplain #asWhole spelt as a float}, if there is one.
   * Beside a name such as {@code 0,1}, the name {@code 0,0} is a pair and no float.
   */
  public static Optional<String> floatTwin(List<String> names) {
    boolean pairs = fractions(names).anyMatch(name -> name.contains(","));
    var floats = new HashMap<String, String>();
    for (String name : names) {
      String whole = asWhole(name);
      if (!whole.equals(name) && !(pairs && name.contains(","))) {
        floats.put(whole, name);
      }
    }
    return floats.isEmpty()
        ? Optional.empty()
        : names.stream().map(floats::get).filter(Objects::nonNull).findFirst();
  }

  /** The names such as {@code 1.5}: floats that are not whole. */
  public static Stream<String> fractions(List<String> names) {
    return names.stream().filter(name -> isFloat(name) && asWhole(name).equals(name));
  }

  /** The name {@code (0, 1)} for {@code (0,1)} or {@code 0,1}. Other text is left as it is. */
  public static String asCell(String typed) {
    Matcher cell = CELL.matcher(typed);
    return cell.matches() ? "(" + cell.group(1) + ", " + cell.group(2) + ")" : typed;
  }

  /** Such as {@code " (did you mean 'beta'?)"}, or nothing if no name is near. */
  public static String hint(String wrong, List<String> names) {
    String typed = wrong.toLowerCase(Locale.ROOT);
    int fewestEdits = Math.max(2, typed.length() * 2 / 3 + 1);
    var distance = new LevenshteinDistance(fewestEdits);
    String nearest = null;
    for (String name : names) {
      String lower = name.toLowerCase(Locale.ROOT);
      int edits = abbreviates(typed, lower) ? 1 : distance.apply(typed, lower);
      if (edits >= 0 && edits < fewestEdits) {
        fewestEdits = edits;
        nearest = name;
      }
    }
    return nearest == null ? "" : " (did you mean '" + nearest + "'?)";
  }

  /** Whether the name starts alike, and adding letters alone would give it. */
  private static boolean abbreviates(String typed, String name) {
    int missing = name.length() - typed.length();
    return typed.length() > 2
        && missing > 0
        && name.startsWith(typed.substring(0, 3))
        && new LevenshteinDistance(missing).apply(typed, name) >= 0;
  }
}
