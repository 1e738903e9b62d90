package org.potentia.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.potentia.internal.format.TextFiles;
import org.potentia.internal.table.JsonText;
import org.potentia.model.BadInputException;

/** Replaces files so that a kill, a full disk or a power cut leaves the old one or the new. */
public final class SafeFiles {
  private SafeFiles() {}

  /** Bytes that are made as they are written. */
  public interface Content {
    void writeTo(OutputStream out) throws IOException;

    default byte[] bytes() throws IOException {
      var bytes = new ByteArrayOutputStream();
      writeTo(bytes);
      return bytes.toByteArray();
    }
  }

  /**
   * Writes beside the file, syncs, renames, and syncs the folder.
   *
   * @throws RunFailure with the file's name
   */
  public static void write(Path file, Content content) throws IOException {
    try (Draft draft = Draft.of(file, content)) {
      draft.commit();
    }
  }

  /** Text as UTF-8. */
  public static Content text(TextFiles.Content content) {
    return bytes -> {
      var out = new OutputStreamWriter(bytes, UTF_8);
      content.writeTo(out);
      out.flush();
    };
  }

  static Content json(Object document) {
    return text(out -> JsonText.write(document, out));
  }

  /** Whether anything has this name, even a link that leads nowhere. */
  public static boolean isTaken(Path path) {
    return Files.exists(path, NOFOLLOW_LINKS);
  }

  /** Whether this is a file, and not a link to one. */
  static boolean isPlainFile(Path path) {
    return Files.isRegularFile(path, NOFOLLOW_LINKS);
  }

  /** The entries that pass a test; none if there is no such folder. */
  static List<Path> list(Path folder, DirectoryStream.Filter<Path> test) throws IOException {
    List<Path> entries = new ArrayList<>();
    if (Files.isDirectory(folder)) {
      try (DirectoryStream<Path> found = Files.newDirectoryStream(folder, test)) {
        found.forEach(entries::add);
      }
    }
    return entries;
  }

  /** Refuses a file or a link where a folder is to be written into. */
  static void requireFolderOrNothing(Path folder) {
    if (isTaken(folder) && !Files.isDirectory(folder, NOFOLLOW_LINKS)) {
      throw inTheWay(folder);
    }
  }

  public static BadInputException inTheWay(Path path) {
    String kind = Files.isSymbolicLink(path) ? "link" : Files.isDirectory(path) ? "folder" : "file";
    return new BadInputException(path + ": a " + kind + " is in the way; move it");
  }

  /** Makes a folder inside a run's, unless it is there. */
  static void makeFolder(Path folder) throws IOException {
    requireFolderOrNothing(folder);
    try {
      Files.createDirectories(folder);
    } catch (IOException e) {
      throw RunFailure.writing(folder, e);
    }
  }

  static void deleteIfEmpty(Path folder) throws IOException {
    try {
      Files.deleteIfExists(folder);
    } catch (DirectoryNotEmptyException _) {
      // What remains is someone else's.
    }
  }
}
