package org.potentia.internal.format.cassandra;

import java.io.IOException;
import java.util.Locale;
import java.util.Set;
import org.potentia.internal.format.Numbers;
import org.potentia.internal.format.TextScanner;
import org.potentia.internal.model.Messages;
import org.potentia.internal.model.Probabilities;
import org.potentia.model.BadInputException;

/** The tokens of Cassandra's format: words, colons and asterisks. Line breaks mean nothing. */
final class CassandraTokens {
  private static final Set<String> KEYWORDS =
      Set.of("discount", "values", "states", "actions", "observations", "start", "t", "o", "r");

  private final TextScanner in;

  // Two tokens of look-ahead tell the keyword in "R:" from a state named R. Empty at the end.
  private String token = "";
  private String following = "";
  private long line;
  private long followingLine;

  CassandraTokens(TextScanner in) throws IOException {
    this.in = in;
    next();
    next();
  }

  String peek() {
    return token;
  }

  long line() {
    return line;
  }

  boolean atEnd() {
    return token.isEmpty();
  }

  String next() throws IOException {
    String read = token;
    token = following;
    line = token.isEmpty() ? line : followingLine;
    for (in.skipSpace(); in.peek() == '#'; in.skipSpace()) {
      in.skipLine();
    }
    followingLine = in.line();
    following = in.accept(':') ? ":" : in.accept('*') ? "*" : in.take(CassandraTokens::isInWord);
    return read;
  }

  private static boolean isInWord(int c) {
    return c != ':' && c != '*' && c != '#' && !TextScanner.isSpace(c);
  }

  /** Reads the next token if it is this one, in any letter case. */
  boolean accept(String wanted) throws IOException {
    boolean found = token.equalsIgnoreCase(wanted);
    if (found) {
      next();
    }
    return found;
  }

  void colon() throws IOException {
    if (!accept(":")) {
      throw unexpected("':'");
    }
  }

  /** Whether a statement starts here, or the file ends. Either ends a list. */
  boolean atStatement() {
    if (token.equalsIgnoreCase("start")
        && (following.equalsIgnoreCase("include") || following.equalsIgnoreCase("exclude"))) {
      return true;
    }
    return atEnd() || (following.equals(":") && KEYWORDS.contains(token.toLowerCase(Locale.ROOT)));
  }

  boolean atNumber() {
    return !atEnd()
        && !Character.isLetter(token.charAt(0))
        && !Double.isNaN(Numbers.parseOrNaN(token));
  }

  double probability() throws IOException {
    double probability = Numbers.parseOrNaN(token);
    if (Double.isNaN(probability)) {
      throw unexpected("a probability");
    }
    if (!Probabilities.isValid(probability)) {
      throw in.located(Probabilities.invalid(probability), line);
    }
    next();
    return probability;
  }

  BadInputException unexpected(String wanted) {
    String found = atEnd() ? "the end of the file" : Messages.quote(token);
    return fault(
        "expected " + wanted + " but found " + found + "; check the entry's form and its length");
  }

  BadInputException fault(String message) {
    return in.fault(line, message);
  }
}
