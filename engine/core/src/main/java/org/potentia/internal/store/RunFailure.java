package org.potentia.internal.store;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The disk or the cluster let a run down. The message gives the user the cause and a remedy. */
public final class RunFailure extends IOException {
  public RunFailure(String message, @Nullable Throwable cause) {
    super(message, cause);
  }

  /** Names the file, unless the cause names one already. */
  public static RunFailure writing(Path file, IOException cause) {
    if (cause instanceof RunFailure failure) {
      return failure;
    }
    // The path in Java's message is that of a temporary file.
    String reason =
        cause instanceof FileSystemException e && e.getFile() != null
            ? reason(e).replace(e.getFile() + ": ", "")
            : reason(cause);
    String remedy = cause instanceof AccessDeniedException ? "allow writing there" : "make room";
    return new RunFailure(
        "cannot write %s (%s); what was saved is intact, so %s and run the same command again"
            .formatted(file, reason, remedy),
        cause);
  }

  /** Why a file could not be used. For the commonest causes, Java's message is only the path. */
  public static String reason(IOException failure) {
    return switch (failure) {
      case AccessDeniedException e -> e.getFile() + ": permission denied";
      case NoSuchFileException e -> e.getFile() + ": no such file or folder";
      case FileAlreadyExistsException e -> e.getFile() + ": a file is in the way";
      default -> Objects.requireNonNullElse(failure.getMessage(), failure.toString());
    };
  }
}
