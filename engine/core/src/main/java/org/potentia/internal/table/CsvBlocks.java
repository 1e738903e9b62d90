package org.potentia.internal.table;

import java.io.CharArrayReader;
import java.io.IOException;
import java.io.Reader;
import java.util.Arrays;
import org.apache.commons.io.IOUtils;

/** Cuts CSV text into blocks of whole records, which can be parsed apart. */
final class CsvBlocks {
  private static final int CHARACTERS = 1 << 18;

  private final Reader in;

  /** What has been read of the next record. */
  private char[] begun = {};

  private boolean ended;

  CsvBlocks(Reader in) {
    this.in = in;
  }

  boolean hasNext() {
    return !ended;
  }

  Reader next() throws IOException {
    while (true) {
      char[] text = Arrays.copyOf(begun, 2 * begun.length + CHARACTERS);
      int length = begun.length + IOUtils.read(in, text, begun.length, text.length - begun.length);
      ended = length < text.length;
      int end = ended ? length : endOfRecords(text);
      begun = Arrays.copyOfRange(text, end, length);
      if (ended || end > 0) {
        return new CharArrayReader(text, 0, end);
      }
    }
  }

  /** The place after the last line break outside quotes; 0 if there is none. */
  private static int endOfRecords(char[] text) {
    int end = 0;
    boolean quoted = false;
    for (int i = 0; i < text.length; i++) {
      if (text[i] == '"') {
        quoted = !quoted;
      } else if (text[i] == '\n' && !quoted) {
        end = i + 1;
      }
    }
    return end;
  }
}
