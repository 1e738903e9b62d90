package org.potentia.internal.format;

import java.nio.file.Path;
import org.potentia.internal.model.Limits;

/** The size check of a reader that must hold a file's entries before a builder can have them. */
public final class Streamed {
  private static final int ENTRIES_PER_CHECK = 1 << 16;

  private Streamed() {}

  /** Refuses entries, read up to this line, that outgrow the limits, with the whole file's size. */
  public static void checkSize(Path file, long line, int entries, double bytesPerEntry) {
    if (entries % ENTRIES_PER_CHECK == 0 && !Limits.allow(0, entries, entries * bytesPerEntry)) {
      double total = entries / TextFiles.shareRead(file, line);
      Limits.checkEntries(total, bytesPerEntry, file.toString(), 0);
    }
  }
}
