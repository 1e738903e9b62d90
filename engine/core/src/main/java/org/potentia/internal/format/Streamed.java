package org.potentia.internal.format;

import java.nio.file.Path;
import org.potentia.internal.model.Limits;
import org.potentia.model.BadInputException;

/** The size check of a reader that must hold a file's entries before a builder can have them. */
public final class Streamed {
  private static final int ENTRIES_PER_CHECK = 1 << 16;

  private Streamed() {}

  /** Refuses entries, read up to this line, that outgrow the limits, with the whole file's size. */
  public static void checkSize(Path file, long line, int entries, double bytesPerEntry) {
    if (entries % ENTRIES_PER_CHECK != 0
        || (entries <= Limits.MAX_TRANSITIONS && Limits.fits(entries * bytesPerEntry))) {
      return;
    }
    double total = entries / TextFiles.shareRead(file, line);
    try {
      Limits.check(0, total, total * bytesPerEntry);
    } catch (BadInputException e) {
      throw e.at(file.toString());
    }
  }
}
