package org.potentia.internal.format;

import java.util.List;

/** Wording that readers share. */
public final class Notes {
  public static final String REWARDS_IGNORED =
      "the file's rewards and discount do not enter POWER; set them with --rewards and --gamma";

  private static final int MAX_LISTED = 5;

  private Notes() {}

  /** The first few names, in quotes, and how many more there are. */
  public static String some(List<String> names) {
    int listed = Math.min(names.size(), MAX_LISTED);
    return "'"
        + String.join("', '", names.subList(0, listed))
        + (listed < names.size() ? "' and " + (names.size() - listed) + " more" : "'");
  }
}
