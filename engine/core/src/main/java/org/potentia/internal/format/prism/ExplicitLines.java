package org.potentia.internal.format.prism;

import static org.potentia.internal.model.Messages.quote;

import java.io.IOException;
import java.util.function.IntPredicate;
import org.potentia.internal.format.Numbers;
import org.potentia.internal.format.TextScanner;
import org.potentia.model.BadInputException;

/** The lines of PRISM's and Storm's files, as words, indices and probabilities. */
final class ExplicitLines {
  private static final String WHOLE_NUMBER = "give a whole number from 0";

  private final TextScanner in;

  ExplicitLines(TextScanner in) {
    this.in = in;
  }

  /** Moves past blank lines to a word. False at the end of the file. */
  boolean nextLine() throws IOException {
    in.skipSpace();
    return in.peek() != TextScanner.END;
  }

  /** Like {@link #nextLine()}, also passing lines that start with the character. */
  boolean nextLine(char comment) throws IOException {
    while (nextLine() && in.peek() == comment) {
      in.skipLine();
    }
    return nextLine();
  }

  void skipLine() throws IOException {
    in.skipLine();
  }

  /** The next character on this line that is not a space. */
  int peek() throws IOException {
    while (!TextScanner.isLineEnd(in.peek()) && TextScanner.isSpace(in.peek())) {
      in.next();
    }
    return in.peek();
  }

  boolean hasWord() throws IOException {
    return !TextScanner.isLineEnd(peek());
  }

  boolean accept(char wanted) throws IOException {
    return peek() == wanted && in.accept(wanted);
  }

  /** The next word on this line; empty at its end. */
  String word() throws IOException {
    return take(c -> !TextScanner.isSpace(c));
  }

  /** A word that a colon may end, as in {@code 3:} or {@code @type:}. The colon stays unread. */
  String key() throws IOException {
    return take(c -> c != ':' && !TextScanner.isSpace(c));
  }

  /** What is left of the line. */
  String rest() throws IOException {
    return Numbers.strip(take(_ -> true));
  }

  /** What lies before the closing character, which is read too. */
  String upTo(char closing) throws IOException {
    String text = in.take(c -> c != closing);
    if (!in.accept(closing)) {
      throw fault("'" + closing + "' is missing; close it on the same line");
    }
    return text;
  }

  private String take(IntPredicate test) throws IOException {
    peek();
    return in.take(test);
  }

  void endLine() throws IOException {
    if (hasWord()) {
      throw fault(quote(word()) + " is one field too many; remove it");
    }
  }

  /** The text as a count, which may be past any limit. */
  long count(String text, String what) {
    long count = Numbers.whole(text);
    if (count < 0) {
      throw unexpected(text, what, WHOLE_NUMBER);
    }
    return count;
  }

  /** The text as the number of a state, choice or observation, of which there are so many. */
  int index(String text, String kind, long size) {
    long index = Numbers.whole(text);
    if (index < 0) {
      throw unexpected(text, "the " + kind + "'s number", WHOLE_NUMBER);
    }
    if (index >= Math.min(size, Integer.MAX_VALUE)) {
      throw fault(
          "there is no %s %s; the file's %ss are numbered from 0 to %s"
              .formatted(kind, text, kind, Math.min(size, Integer.MAX_VALUE) - 1));
    }
    return (int) index;
  }

  /** The text as a finite number. What else these tools write there marks another kind of model. */
  double value(String text) {
    double value = Numbers.parseOrNaN(text);
    if (!Double.isNaN(value)) {
      return value;
    }
    if (text.startsWith("[")) {
      throw unsupported("intervals of probabilities, such as " + quote(text));
    }
    if (text.matches("(?s)(?!(?i:-?(nan|inf))).*[A-Za-z$].*")) {
      throw unsupported("parameters, such as " + quote(text));
    }
    throw unexpected(text, "a probability", "write one such as 0.25 or 1/4");
  }

  private BadInputException unexpected(String text, String wanted, String remedy) {
    String found = text.isEmpty() ? "nothing" : quote(text);
    return fault("expected " + wanted + " but found " + found + "; " + remedy);
  }

  /** The refusal of a kind of model, by what marks it. */
  BadInputException unsupported(String feature) {
    return fault(
        "the model has "
            + feature
            + "; POWER needs a discrete-time MDP, POMDP or chain with fixed probabilities, so export"
            + " one of those");
  }

  BadInputException fault(String message) {
    return in.fault(message);
  }

  long line() {
    return in.line();
  }
}
