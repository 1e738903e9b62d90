package org.potentia.model;

/** A file or setting that cannot be used. The message gives the place, the cause and a remedy. */
public class BadInputException extends IllegalArgumentException {
  /** Throws one with this message unless the condition holds. */
  public static void require(boolean condition, String message) {
    if (!condition) {
      throw new BadInputException(message);
    }
  }

  public BadInputException(String message) {
    super(message);
  }

  public BadInputException(String message, Throwable cause) {
    super(message, cause);
  }

  /** The same fault, with a place such as {@code rooms.csv:12} before its message. */
  public BadInputException at(String place) {
    return new BadInputException(place + ": " + getMessage(), this);
  }

  /** The same fault at a line of a source. An empty source, or line 0, is left out. */
  public BadInputException at(String source, long line) {
    return source.isEmpty() ? this : at(line > 0 ? source + ":" + line : source);
  }
}
