package org.potentia.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import org.apache.commons.io.file.PathUtils;
import org.potentia.format.TextFiles;

/** Replaces files so that a kill, a full disk or a power cut leaves the old one or the new. */
public final class SafeFiles {
  private static final String PREFIX = ".potentia-";
  private static final String SUFFIX = ".partial";

  private SafeFiles() {}

  /** Bytes that are made as they are written. */
  public interface Content {
    void writeTo(OutputStream out) throws IOException;
  }

  /** Writes beside the file, syncs, renames, and syncs the folder. */
  public static void write(Path file, Content content) throws IOException {
    Path partial = partial(file);
    try {
      try (var stream = new FileOutputStream(partial.toFile())) {
        var out = new BufferedOutputStream(stream, 1 << 16);
        content.writeTo(out);
        out.flush();
        stream.getFD().sync();
      }
      Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      Files.deleteIfExists(partial);
      throw e instanceof RunFailure ? e : RunFailure.writing(file, e);
    }
    try (FileChannel folder = FileChannel.open(file.resolveSibling("."))) {
      folder.force(true);
    } catch (IOException _) {
      // Windows and some network file systems cannot sync a folder.
    }
  }

  /** Renames a folder before deleting it, so that a kill leaves all of it or none. */
  static void deleteFolder(Path folder) throws IOException {
    PathUtils.deleteDirectory(Files.move(folder, partial(folder)));
  }

  private static Path partial(Path file) {
    long thread = Thread.currentThread().threadId();
    return file.resolveSibling(PREFIX + thread + "-" + file.getFileName() + SUFFIX);
  }

  /** Text as UTF-8. */
  public static Content text(TextFiles.Content content) {
    return bytes -> {
      var out = new OutputStreamWriter(bytes, UTF_8);
      content.writeTo(out);
      out.flush();
    };
  }

  /** Deletes what a killed run was in the middle of writing or deleting. */
  static void tidy(Path folder) throws IOException {
    if (Files.isDirectory(folder)) {
      try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, PREFIX + "*" + SUFFIX)) {
        for (Path file : files) {
          PathUtils.delete(file);
        }
      }
    }
  }
}
