package org.potentia.internal.store;

import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Names a report's pictures: safe on every file system, and distinct even if case is ignored. */
public final class PictureNames {
  private static final int LONGEST = 100;

  private final Set<String> taken = new HashSet<>();

  /** A new name, without an extension, for a figure at one position of its sliders. */
  public String next(String figure, Map<String, ?> setting) {
    var words = new StringBuilder(figure);
    setting.forEach(
        (key, value) -> words.append('_').append(key).append('-').append(word(value.toString())));
    String safe = words.toString().toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9._-]+", "-");
    String stem = safe.substring(0, Math.min(safe.length(), LONGEST));
    String name = stem;
    for (int copy = 2; !taken.add(name); copy++) {
      name = stem + "_" + copy;
    }
    return name;
  }

  /** A value without its folders, or the brackets around it. */
  private static String word(String value) {
    return value.substring(value.lastIndexOf('/') + 1).replaceAll("^[(\\[]|[)\\]]$", "");
  }
}
