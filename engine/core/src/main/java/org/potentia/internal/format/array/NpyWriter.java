package org.potentia.internal.format.array;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** Writes a NumPy {@code .npy} file of doubles in C order, from any threads and in any order. */
public final class NpyWriter implements Closeable {
  private final FileChannel channel;
  private final int headerLength;

  private NpyWriter(FileChannel channel, int headerLength) {
    this.channel = channel;
    this.headerLength = headerLength;
  }

  /** The bytes that precede the little-endian doubles of an array of this shape. */
  public static byte[] header(long... shape) {
    return NpyHeader.ofDoubles(shape);
  }

  /** Starts a file, in place of any with that name. */
  public static NpyWriter create(Path file, long... shape) throws IOException {
    byte[] header = header(shape);
    Files.write(file, header);
    return new NpyWriter(FileChannel.open(file, StandardOpenOption.WRITE), header.length);
  }

  /** Writes the first {@code count} values as the flattened array's elements from {@code first}. */
  public void write(long first, double[] values, int count) throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(Math.multiplyExact(count, Double.BYTES));
    bytes.order(ByteOrder.LITTLE_ENDIAN).asDoubleBuffer().put(values, 0, count);
    while (bytes.hasRemaining()) {
      channel.write(bytes, headerLength + first * Double.BYTES + bytes.position());
    }
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }
}
