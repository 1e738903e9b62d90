package org.potentia.model;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.potentia.internal.model.Messages;

/**
 * A file or setting that cannot be used. The message gives the place, the cause and a remedy, and
 * shortens any huge input that it repeats.
 */
public class BadInputException extends IllegalArgumentException {
  private final ArrayList<String> keys = new ArrayList<>();

  /**
   * Throws one with this message, {@linkplain #about about} these options, unless the condition
   * holds.
   */
  public static void require(boolean condition, String message, String... keys) {
    if (!condition) {
      throw new BadInputException(message).about(keys);
    }
  }

  public BadInputException(String message) {
    super(Messages.shortened(message));
  }

  public BadInputException(String message, Throwable cause) {
    super(Messages.shortened(message), cause);
  }

  /**
   * The keys of the options at fault, such as {@code gamma}, the likeliest first. There may be
   * none.
   */
  public List<String> keys() {
    return keys.stream().distinct().toList();
  }

  /** Adds to the {@link #keys}, and returns this. */
  public BadInputException about(String... options) {
    return about(List.of(options));
  }

  public BadInputException about(List<String> options) {
    keys.addAll(options);
    return this;
  }

  /** The same fault, with a place such as {@code rooms.csv:12} before its message. */
  public BadInputException at(String place) {
    return new BadInputException(place + ": " + getMessage(), this).about(keys());
  }

  /** The same fault at a line of a source. An empty source, or line 0, is left out. */
  public BadInputException at(String source, long line) {
    return source.isEmpty() ? this : at(line > 0 ? source + ":" + line : source);
  }

  /** Reads an option's value. A refusal then starts with the option, and carries its key. */
  public static <T> T forOption(String key, Supplier<T> read) {
    try {
      return read.get();
    } catch (BadInputException e) {
      throw e.at("--" + key).about(key);
    }
  }
}
