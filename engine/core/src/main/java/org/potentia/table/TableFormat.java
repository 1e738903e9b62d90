package org.potentia.table;

import java.io.IOException;
import java.io.Writer;
import org.potentia.internal.table.AlignedText;
import org.potentia.internal.table.CsvText;
import org.potentia.internal.table.JsonText;

/** The ways to write a table. Each flushes the writer and leaves it open. */
public enum TableFormat {
  /** Aligned columns of rounded numbers, for people. */
  TABLE,
  /** LF line ends, and numbers that read back as the same doubles in any locale. */
  CSV,
  /** An array with an object for each row. */
  JSON;

  public void write(Table table, Writer out) throws IOException {
    switch (this) {
      case TABLE -> AlignedText.write(table, out);
      case CSV -> CsvText.write(table, out);
      case JSON -> JsonText.write(table, out);
    }
    out.flush();
  }
}
