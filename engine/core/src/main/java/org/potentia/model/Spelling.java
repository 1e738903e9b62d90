package org.potentia.model;

import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Suggests the name that a misspelt one was meant to be. */
public final class Spelling {
  private static final Pattern CELL = Pattern.compile("\\(? *(\\d+) *, *(\\d+) *\\)?");

  private Spelling() {}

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
