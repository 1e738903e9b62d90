package org.potentia.theory.option;

/** There is too much to enumerate. Thrown before the work starts. */
public final class PastLimitException extends RuntimeException {
  PastLimitException(String start, String excess) {
    super("from '" + start + "' " + excess + ", which is past the limit of exact enumeration");
  }
}
