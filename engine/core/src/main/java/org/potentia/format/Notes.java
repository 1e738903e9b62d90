package org.potentia.format;

import java.util.List;

/** Wording that readers share. */
final class Notes {
  private static final int MOST_LISTED = 5;

  private Notes() {}

  /** The first few names, in quotes, and how many more there are. */
  static String some(List<String> names) {
    int listed = Math.min(names.size(), MOST_LISTED);
    return "'"
        + String.join("', '", names.subList(0, listed))
        + (listed < names.size() ? "' and " + (names.size() - listed) + " more" : "'");
  }
}
