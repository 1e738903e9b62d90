package org.potentia.internal.format.graphviz;

import static org.potentia.internal.format.TextScanner.END;

import java.io.IOException;
import org.potentia.internal.format.TextScanner;
import org.potentia.internal.model.Messages;
import org.potentia.model.BadInputException;

/** The tokens of the DOT language (graphviz.org/doc/info/lang.html), with one of look-ahead. */
final class DotTokens {
  private enum Kind {
    /** An unquoted name, numeral or keyword. */
    BARE,
    QUOTED,
    SYMBOL,
    FINISHED
  }

  private final TextScanner in;
  private Kind kind = Kind.FINISHED;
  private String text = "";
  private long line;

  DotTokens(TextScanner in) throws IOException {
    this.in = in;
    advance();
  }

  long line() {
    return line;
  }

  boolean atEnd() {
    return kind == Kind.FINISHED;
  }

  boolean atId() {
    return kind == Kind.BARE || kind == Kind.QUOTED;
  }

  /** Whether the next token is this symbol, or this keyword in any letter case. */
  boolean at(String wanted) {
    return kind != Kind.QUOTED && text.equalsIgnoreCase(wanted);
  }

  boolean accept(String wanted) throws IOException {
    boolean found = at(wanted);
    if (found) {
      advance();
    }
    return found;
  }

  void expect(String wanted) throws IOException {
    if (!accept(wanted)) {
      throw unexpected("'" + wanted + "'");
    }
  }

  /** Reads a name or value, without its quotes. */
  String id() throws IOException {
    if (!atId()) {
      throw unexpected("a name");
    }
    String id = text;
    advance();
    return id;
  }

  BadInputException unexpected(String wanted) {
    String found = atEnd() ? "the end of the file" : Messages.quote(text);
    return fault(
        "expected "
            + wanted
            + " but found "
            + found
            + "; write edges as in digraph { \"a\" -> \"b\" }");
  }

  BadInputException fault(String message) {
    return in.fault(line, message);
  }

  private void advance() throws IOException {
    skipSpaceAndComments();
    line = in.line();
    int c = in.peek();
    if (c == END) {
      set(Kind.FINISHED, "");
    } else if (c == '"') {
      set(Kind.QUOTED, quotedParts());
    } else if (c == '<') {
      set(Kind.QUOTED, html());
    } else if (in.accept('-')) {
      afterDash();
    } else if (isBare(c)) {
      set(Kind.BARE, bare());
    } else {
      set(Kind.SYMBOL, Character.toString(in.next()));
    }
  }

  private void set(Kind newKind, String newText) {
    kind = newKind;
    text = newText;
  }

  private void afterDash() throws IOException {
    int c = in.peek();
    if (c == '>' || c == '-') {
      set(Kind.SYMBOL, "-" + (char) in.next());
    } else if (isNumeral(c)) {
      set(Kind.BARE, "-" + bare());
    } else {
      set(Kind.SYMBOL, "-");
    }
  }

  /** DOT would split 1e-5 into two names, but programs that print weights mean one number. */
  private String bare() throws IOException {
    String word = in.take(DotTokens::isBare);
    boolean exponent = isNumeral(word.charAt(0)) && (word.endsWith("e") || word.endsWith("E"));
    return exponent && (in.peek() == '-' || in.peek() == '+')
        ? word + (char) in.next() + in.take(DotTokens::isNumeral)
        : word;
  }

  private static boolean isNumeral(int c) {
    return c == '.' || (c >= '0' && c <= '9');
  }

  private static boolean isBare(int c) {
    return c > '~' ? !TextScanner.isSpace(c) : c == '_' || c == '.' || Character.isLetterOrDigit(c);
  }

  /** Quoted strings joined by plus signs. */
  private String quotedParts() throws IOException {
    var id = new StringBuilder();
    do {
      skipSpaceAndComments();
      if (!in.accept('"')) {
        throw fault("'+' joins quoted names only; put quotes round what follows it");
      }
      appendQuoted(id);
      skipSpaceAndComments();
    } while (in.accept('+'));
    return id.toString();
  }

  private void appendQuoted(StringBuilder id) throws IOException {
    while (true) {
      id.append(in.take(c -> c != '"' && c != '\\'));
      in.checkLength(id);
      int c = in.next();
      if (c == '"') {
        return;
      } else if (c == END) {
        throw fault("a quote is never closed; end the name with \"");
      } else if (c != '\\') {
        id.append((char) c);
      } else if (TextScanner.isLineEnd(in.peek())) {
        in.accept('\r');
        in.accept('\n');
      } else {
        // Only a quote loses its backslash. A doubled backslash stays, and escapes nothing.
        id.append(in.accept('"') ? "\"" : in.accept('\\') ? "\\\\" : "\\");
      }
    }
  }

  /** What lies between a pair of angle brackets. */
  private String html() throws IOException {
    var id = new StringBuilder();
    int depth = 0;
    do {
      int c = in.next();
      if (c == END) {
        throw fault("'<' is never closed; end the name with '>'");
      }
      depth += c == '<' ? 1 : c == '>' ? -1 : 0;
      in.checkLength(id.append((char) c));
    } while (depth > 0);
    return id.substring(1, id.length() - 1);
  }

  private void skipSpaceAndComments() throws IOException {
    for (in.skipSpace(); in.peek() == '#' || in.peek() == '/'; in.skipSpace()) {
      if (in.next() == '#' || in.accept('/')) {
        in.skipLine();
      } else if (in.accept('*')) {
        skipBlockComment();
      } else {
        throw in.fault("'/' is out of place; put quotes round a name or fraction that holds one");
      }
    }
  }

  private void skipBlockComment() throws IOException {
    long start = in.line();
    for (int c = in.next(); c != '*' || !in.accept('/'); c = in.next()) {
      if (c == END) {
        throw in.fault(start, "a comment is never closed; end it with */");
      }
    }
  }
}
