package org.potentia.internal.store;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import org.apache.commons.io.IOUtils;

/** A file of little-endian doubles with a row for each sample, written in any order. */
final class SampleRows implements Closeable {
  private final Path file;
  private final int columns;
  private final FileChannel channel;

  SampleRows(Path file, int columns) throws IOException {
    this.file = file;
    this.columns = columns;
    try {
      this.channel = FileChannel.open(file, CREATE, WRITE, LinkOption.NOFOLLOW_LINKS);
    } catch (IOException e) {
      throw RunFailure.writing(file, e);
    }
  }

  /** Room for so many doubles, in the file's byte order. */
  static ByteBuffer buffer(int numbers) {
    return ByteBuffer.allocate(Math.multiplyExact(numbers, Double.BYTES))
        .order(ByteOrder.LITTLE_ENDIAN);
  }

  private long bytes(long rows) {
    return rows * columns * Double.BYTES;
  }

  void write(long firstRow, ByteBuffer rows) {
    try {
      while (rows.hasRemaining()) {
        channel.write(rows, bytes(firstRow) + rows.position());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(RunFailure.writing(file, e));
    }
  }

  /** Takes the first rows from another file, where they start at the offset. */
  void fill(Path source, long offset, long rows) throws IOException {
    try {
      copy(source, offset, rows, Channels.newOutputStream(channel.position(0)));
    } catch (IOException e) {
      throw RunFailure.writing(file, e);
    }
  }

  void sync() throws IOException {
    channel.force(false);
  }

  /** Copies the first rows, and then pads with NaN. */
  void copy(long rows, long paddedRows, OutputStream out) throws IOException {
    copy(file, 0, rows, out);
    ByteBuffer padding = buffer(columns);
    while (padding.hasRemaining()) {
      padding.putDouble(Double.NaN);
    }
    for (long row = rows; row < paddedRows; row++) {
      out.write(padding.array(), padding.arrayOffset(), padding.capacity());
    }
  }

  private void copy(Path source, long offset, long rows, OutputStream out) throws IOException {
    try (InputStream in = Files.newInputStream(source)) {
      in.skipNBytes(offset);
      if (IOUtils.copyLarge(in, out, 0, bytes(rows), new byte[1 << 18]) < bytes(rows)) {
        throw new RunFailure(source + " was cut short; run the same command again", null);
      }
    }
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }
}
