package org.potentia.internal.store;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/** Marks a folder as in use. The operating system holds the lock, so it ends with its process. */
public record FolderLock(Path file, FileChannel channel) implements Closeable {
  // Runs compete for one byte and onlookers test another, so that looking never refuses a run.
  private static final long CLAIM = 0;
  private static final long SIGN = 1;

  /** Closing any channel on a file drops the process's locks on it, so these are never reopened. */
  private static final Set<Path> HELD = new HashSet<>();

  /** Empty if another run holds it. */
  static Optional<FolderLock> take(Path checkpoints) throws IOException {
    Path file = fileIn(checkpoints);
    synchronized (HELD) {
      if (HELD.contains(file)) {
        return Optional.empty();
      }
      if (SafeFiles.isTaken(file) && !SafeFiles.isPlainFile(file)) {
        throw SafeFiles.inTheWay(checkpoints.resolve(file.getFileName()));
      }
      var channel = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
      if (channel.tryLock(CLAIM, 1, false) == null) {
        channel.close();
        return Optional.empty();
      }
      channel.lock(SIGN, 1, false);
      HELD.add(file);
      return Optional.of(new FolderLock(file, channel));
    }
  }

  public static boolean isHeld(Path checkpoints) throws IOException {
    if (!Files.isDirectory(checkpoints)) {
      return false;
    }
    Path file = fileIn(checkpoints);
    synchronized (HELD) {
      if (HELD.contains(file) || !Files.isRegularFile(file)) {
        return HELD.contains(file);
      }
      try (var channel = FileChannel.open(file)) {
        return channel.tryLock(SIGN, 1, true) == null;
      }
    }
  }

  private static Path fileIn(Path checkpoints) throws IOException {
    return checkpoints.toRealPath().resolve("lock");
  }

  @Override
  public void close() throws IOException {
    synchronized (HELD) {
      HELD.remove(file);
      channel.close();
    }
  }
}
