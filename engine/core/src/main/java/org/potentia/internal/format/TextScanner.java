package org.potentia.internal.format;

import java.io.Closeable;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Path;
import java.util.function.IntPredicate;
import org.potentia.model.BadInputException;

/** A text file as a stream of characters that knows its line. The tokenizers stand on it. */
public final class TextScanner implements Closeable {
  /** What {@link #peek} gives after the last character. */
  public static final int END = -1;

  /** Keeps a file that is not a model, such as one endless word, from filling the heap. */
  private static final int LONGEST_TOKEN = 1 << 20;

  private final Path file;
  private final Reader reader;
  private final char[] buffer = new char[1 << 14];
  private int position;
  private int limit;
  private long line = 1;

  public TextScanner(Path file) throws IOException {
    this.file = file;
    this.reader = TextFiles.open(file);
  }

  public static boolean isLineEnd(int c) {
    return c == '\n' || c == '\r' || c == END;
  }

  /** Whether the character is white space or a line break. */
  public static boolean isSpace(int c) {
    return c != END && Numbers.isSpace((char) c);
  }

  /** The next character, which stays unread. */
  public int peek() throws IOException {
    if (position == limit) {
      position = 0;
      limit = Math.max(0, reader.read(buffer));
    }
    return position < limit ? buffer[position] : END;
  }

  /** Reads a character. */
  public int next() throws IOException {
    int c = peek();
    if (c != END) {
      position++;
    }
    if (c == '\n' || (c == '\r' && peek() != '\n')) {
      line++;
    }
    return c;
  }

  /** Reads the next character if it is this one. */
  public boolean accept(char wanted) throws IOException {
    return peek() == wanted && next() == wanted;
  }

  /** Reads the characters that pass the test, up to the end of the line. */
  public String take(IntPredicate test) throws IOException {
    String token = "";
    while (peek() != END) {
      int start = position;
      while (position < limit && !isLineEnd(buffer[position]) && test.test(buffer[position])) {
        position++;
      }
      var part = new String(buffer, start, position - start);
      token = token.isEmpty() ? part : token + part;
      checkLength(token);
      if (position < limit) {
        break;
      }
    }
    return token;
  }

  /** Skips white space, and line breaks too. */
  public void skipSpace() throws IOException {
    while (isSpace(peek())) {
      next();
    }
  }

  /** Skips to the end of the line, but not its line break. */
  public void skipLine() throws IOException {
    while (!isLineEnd(peek())) {
      position++;
    }
  }

  public void checkLength(CharSequence token) {
    if (token.length() > LONGEST_TOKEN) {
      throw fault("a word runs on for over a million characters; is this the right file?");
    }
  }

  /** The line of the next character, from 1. */
  public long line() {
    return line;
  }

  public BadInputException fault(String message) {
    return fault(line, message);
  }

  public BadInputException fault(long faultLine, String message) {
    return located(new BadInputException(message), faultLine);
  }

  public BadInputException located(BadInputException fault, long faultLine) {
    return fault.at(file.toString(), faultLine);
  }

  @Override
  public void close() throws IOException {
    reader.close();
  }
}
