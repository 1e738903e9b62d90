package org.potentia.internal.format;

import java.io.BufferedReader;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.BoundedInputStream;
import org.potentia.internal.model.Limits;
import org.potentia.internal.model.Phase;
import org.potentia.model.BadInputException;

/** Reads and writes users' text files, and explains why one cannot be read. */
public final class TextFiles {
  public static final String GZIP = ".gz";

  private static final int ENTRIES_PER_CHECK = 1 << 16;

  private TextFiles() {}

  /** The file's name without any {@code .gz}, so that its extension gives its format. */
  public static String unzippedName(String file) {
    return isGzipped(file) ? file.substring(0, file.length() - GZIP.length()) : file;
  }

  public static boolean isGzipped(String file) {
    return file.regionMatches(true, file.length() - GZIP.length(), GZIP, 0, GZIP.length());
  }

  private static InputStream unzipped(Path file, InputStream stored) throws IOException {
    try {
      return isGzipped(file.toString()) ? new GZIPInputStream(stored, 1 << 13) : stored;
    } catch (IOException e) {
      stored.close();
      throw e;
    }
  }

  /**
   * The file as UTF-8, or as its byte-order mark says; gzipped, if its name ends in {@code .gz}.
   * Malformed bytes fail when they are read.
   */
  public static BufferedReader open(Path file) throws IOException {
    var stored = BoundedInputStream.builder().setInputStream(Files.newInputStream(file)).get();
    long size = file.toFile().length();
    Phase.report(() -> stored.getCount() >= size ? "" : 100 * stored.getCount() / size + "%");
    BOMInputStream bytes =
        BOMInputStream.builder()
            .setInputStream(unzipped(file, stored))
            .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
            .get();
    var charset = Charset.forName(Objects.requireNonNullElse(bytes.getBOMCharsetName(), "UTF-8"));
    return new BufferedReader(new InputStreamReader(bytes, charset.newDecoder()), 1 << 16);
  }

  /** About what share of the file's bytes lies before the end of this line. */
  public static double shareRead(Path file, long line) {
    try (SeekableByteChannel stored = Files.newByteChannel(file);
        InputStream in = unzipped(file, Channels.newInputStream(stored))) {
      long lines = 0;
      long bytes = 0;
      byte[] block = new byte[1 << 13];
      for (int size = in.read(block); size > 0 && lines < line; size = in.read(block)) {
        bytes = stored.position();
        for (int i = 0; i < size; i++) {
          lines += block[i] == '\n' ? 1 : 0;
        }
      }
      return bytes == 0 ? 1 : (double) bytes / (double) Files.size(file);
    } catch (IOException e) {
      throw unreadable(file, e);
    }
  }

  /**
   * For a reader that must hold a file's entries before a builder can have them: refuses those read
   * up to this line if they outgrow the limits, with the whole file's size.
   */
  public static void checkEntries(Path file, long line, int entries, double bytesPerEntry) {
    if (entries % ENTRIES_PER_CHECK == 0 && !Limits.allow(0, entries, entries * bytesPerEntry)) {
      Limits.checkEntries(entries / shareRead(file, line), bytesPerEntry, file.toString(), 0);
    }
  }

  /** Text that is made as it is written. */
  public interface Content {
    void writeTo(Writer out) throws IOException;
  }

  /** The user's view of an {@link IOException}, checked or not, from reading the file. */
  public static BadInputException unreadable(Object file, Exception failure) {
    Throwable cause = failure instanceof UncheckedIOException ? failure.getCause() : failure;
    String reason =
        switch (cause) {
          case NoSuchFileException _ -> "no such file; check its name and folder";
          case AccessDeniedException _ -> "permission denied; make the file readable";
          case CharacterCodingException _ -> "this is not UTF-8 text; save it as UTF-8";
          case ZipException _, EOFException _ ->
              "the compressed data is damaged or cut short; make or copy the file again";
          case null -> "cannot be read";
          default -> "cannot be read (" + cause.getMessage() + ")";
        };
    return new BadInputException(file + ": " + reason, failure);
  }
}
