package org.potentia.internal.store;

import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;
import java.util.zip.CRC32C;
import java.util.zip.CheckedOutputStream;
import org.potentia.internal.model.Phase;

/**
 * A file's new content, whole and synced, under a temporary name beside it. Closing a draft that
 * has not been committed deletes it.
 */
record Draft(Path file, Path temporary, Checksum checksum) implements Closeable {
  private static final Pattern TEMPORARY = Pattern.compile("\\.potentia-\\d{18}\\.partial");

  /** Leaves nothing behind if it fails. */
  static Draft of(Path file, SafeFiles.Content content) throws IOException {
    Path temporary = temporaryIn(file.resolveSibling(""));
    boolean abandoned = false;
    try (var _ = Phase.begin("writing " + file)) {
      Files.createFile(temporary);
      abandoned = true;
      var crc = new CRC32C();
      // Unlike a channel, this stream still writes for a thread that has been interrupted.
      try (var stream = new FileOutputStream(temporary.toFile())) {
        var out = new BufferedOutputStream(new CheckedOutputStream(stream, crc), 1 << 16);
        content.writeTo(out);
        out.flush();
        stream.getFD().sync();
      }
      var checksum = new Checksum(Files.size(temporary), crc.getValue());
      abandoned = false;
      return new Draft(file, temporary, checksum);
    } catch (IOException e) {
      throw RunFailure.writing(file, e);
    } catch (UncheckedIOException e) {
      throw RunFailure.writing(file, Objects.requireNonNull(e.getCause()));
    } finally {
      if (abandoned) {
        Files.deleteIfExists(temporary);
      }
    }
  }

  /** A random name, which no one else's file has. */
  static Path temporaryIn(Path folder) {
    long digits = ThreadLocalRandom.current().nextLong((long) 1e17, (long) 1e18);
    return folder.resolve(".potentia-" + digits + ".partial");
  }

  /** Takes the file's place. A link there is replaced, not followed. */
  void commit() throws IOException {
    try {
      Files.move(temporary, file, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      throw RunFailure.writing(file, e);
    }
    try (FileChannel folder = FileChannel.open(file.resolveSibling("."))) {
      folder.force(true);
    } catch (IOException _) {
      // Windows and some network file systems cannot sync a folder.
    }
  }

  @Override
  public void close() throws IOException {
    Files.deleteIfExists(temporary);
  }

  /** Deletes the drafts that a killed process left. */
  static void tidy(Path folder) throws IOException {
    for (Path file : SafeFiles.list(folder, Draft::isTemporary)) {
      Files.deleteIfExists(file);
    }
  }

  private static boolean isTemporary(Path file) {
    return TEMPORARY.matcher(file.getFileName().toString()).matches()
        && SafeFiles.isPlainFile(file);
  }
}
