package org.potentia.store;

import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The disk or the cluster let a run down. The message gives the user the cause and a remedy. */
public final class RunFailure extends IOException {
  public RunFailure(String message, @Nullable Throwable cause) {
    super(message, cause);
  }

  public static RunFailure writing(Path file, IOException cause) {
    return new RunFailure(
        "cannot write %s (%s); what was saved is intact, so make room and run the same command again"
            .formatted(file, cause.getMessage()),
        cause);
  }
}
