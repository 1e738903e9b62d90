package org.potentia.cli;

import java.io.PrintWriter;
import java.io.Writer;
import org.potentia.internal.table.AlignedText;

/** Which streams a person is watching. The launcher says, since Java cannot tell them apart. */
final class Terminal {
  private Terminal() {}

  static boolean showsOutput() {
    return Boolean.getBoolean("potentia.terminal.out");
  }

  static boolean showsErrors() {
    return Boolean.getBoolean("potentia.terminal.err");
  }

  /** A writer that replaces every control character but the line break. */
  static PrintWriter printable(PrintWriter terminal) {
    return new PrintWriter(
        new Writer() {
          @Override
          public void write(char[] text, int offset, int length) {
            for (int i = offset; i < offset + length; i++) {
              terminal.write(text[i] == '\n' ? '\n' : AlignedText.printable(text[i]));
            }
          }

          @Override
          public void flush() {
            terminal.flush();
          }

          @Override
          public void close() {
            terminal.close();
          }
        });
  }
}
