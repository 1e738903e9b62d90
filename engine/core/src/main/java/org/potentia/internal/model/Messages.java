package org.potentia.internal.model;

import java.util.List;

/** Wording that faults and notes share. */
public final class Messages {
  /** The longest name, argument or field that a message repeats whole. */
  public static final int LONGEST_ECHO = 200;

  public static final String REWARDS_IGNORED =
      "the file's rewards and discount do not enter POWER; set them with --rewards and --gamma";

  private static final int LONGEST_MESSAGE = 1200;
  private static final int MAX_LISTED = 5;

  /** The start and end of a long text in quotes. */
  private static final String LONG_QUOTE = "((?:^|[ (])'[^']{100})[^']{61,}([^']{40}')";

  private Messages() {}

  /**
   * The message without the middle of any huge input that it repeats, so that its cause and remedy
   * can be found.
   */
  public static String shortened(String message) {
    if (message.length() <= LONGEST_ECHO) {
      return message;
    }
    String text = message.replaceAll(LONG_QUOTE, "$1...$2");
    // An echo without quotes comes before the cause, so most of what is kept is the end.
    return text.length() <= LONGEST_MESSAGE
        ? text
        : text.substring(0, text.offsetByCodePoints(0, 200))
            + "..."
            + text.substring(text.offsetByCodePoints(text.length(), -390));
  }

  public static String quote(String text) {
    return "'" + text + "'";
  }

  /** The first few names, in quotes, and how many more there are. */
  public static String some(List<String> names) {
    int listed = Math.min(names.size(), MAX_LISTED);
    String more = listed < names.size() ? " and " + (names.size() - listed) + " more" : "";
    return quote(String.join("', '", names.subList(0, listed))) + more;
  }
}
