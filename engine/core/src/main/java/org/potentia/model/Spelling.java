package org.potentia.model;

import java.util.List;
import java.util.Locale;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Suggests the name that a misspelt one was meant to be. */
public final class Spelling {
  private Spelling() {}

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
