package org.potentia.internal.reward.input;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.Serial;
import java.io.Serializable;
import java.lang.ref.Cleaner;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.potentia.format.Models;
import org.potentia.internal.format.TextFiles;
import org.potentia.internal.model.ContentHash;
import org.potentia.model.BadInputException;

/**
 * A file of rewards or features. Its serial form holds the file's bytes, which the receiver keeps
 * in a temporary file, so neither end needs heap for them.
 *
 * <p>It stands for the content that the file had when first read, and refuses to read any other. So
 * its fingerprint, its range and its rows always agree. Like paths, two are equal by name.
 */
public final class InputFile implements Serializable {
  private final String name;
  private transient Path content;
  private transient volatile @Nullable List<Long> firstStamp;
  private transient @Nullable String fingerprint;

  public InputFile(Path file) {
    this.name = file.toString();
    this.content = file;
  }

  /** Whether the name is that of an array or a table. */
  public static boolean holdsNumbers(String name) {
    String lower = name.toLowerCase(Locale.ROOT);
    String text = TextFiles.unzippedName(lower);
    return lower.endsWith(".npy") || text.endsWith(".csv") || text.endsWith(".tsv");
  }

  public Path path() {
    return content;
  }

  public boolean isArray() {
    return name.toLowerCase(Locale.ROOT).endsWith(".npy");
  }

  public <T> T read(Function<Path, T> reader) {
    requireUnchanged();
    T read = reader.apply(content);
    requireUnchanged();
    return read;
  }

  /** The SHA-256 of its content. */
  public synchronized String fingerprint() {
    if (fingerprint == null) {
      requireUnchanged();
      try (var in = new DigestInputStream(Files.newInputStream(content), ContentHash.sha256())) {
        in.transferTo(OutputStream.nullOutputStream());
        requireUnchanged();
        fingerprint = "sha256:" + HexFormat.of().formatHex(in.getMessageDigest().digest());
      } catch (IOException e) {
        throw TextFiles.unreadable(name, e);
      }
    }
    return fingerprint;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof InputFile that && name.equals(that.name);
  }

  @Override
  public int hashCode() {
    return name.hashCode();
  }

  @Override
  public String toString() {
    return name;
  }

  public void requireUnchanged() {
    File file = content.toFile();
    List<Long> stamp = List.of(file.length(), file.lastModified());
    if (firstStamp == null) {
      firstStamp = stamp;
    } else if (!stamp.equals(firstStamp)) {
      throw new BadInputException(
          name + ": the file changed while it was in use; run again, and leave it as it is");
    }
  }

  @Serial
  private void writeObject(ObjectOutputStream out) throws IOException {
    out.defaultWriteObject();
    try (InputStream in = Files.newInputStream(content)) {
      in.transferTo(out);
    }
    requireUnchanged();
  }

  /** The stream reports an end where this object's data ends. */
  @Serial
  private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
    in.defaultReadObject();
    content = Files.createTempFile("potentia-rewards-", "." + Models.extension(name));
    Copies.deleteAfter(this, content);
    try (OutputStream out = Files.newOutputStream(content)) {
      in.transferTo(out);
    }
  }

  /** Apart, so that only a receiver starts the cleaner's thread. */
  private static final class Copies {
    private static final Cleaner CLEANER = Cleaner.create();

    static void deleteAfter(InputFile owner, Path copy) {
      copy.toFile().deleteOnExit();
      CLEANER.register(owner, copy.toFile()::delete);
    }
  }
}
