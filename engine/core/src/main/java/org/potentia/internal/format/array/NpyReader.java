package org.potentia.internal.format.array;

import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.potentia.internal.format.TextFiles;
import org.potentia.model.BadInputException;

/**
 * The rows of a NumPy {@code .npy} file of real numbers, of any element type, byte order and axis
 * order. The file is mapped, so it takes no heap, needs no closing, and any thread may read any
 * row.
 */
public final class NpyReader {
  private static final int WINDOW_BYTES = 1 << 30;

  private final NpyHeader header;
  private final MemorySegment elements;
  private final long rowCount;

  private NpyReader(NpyHeader header, MemorySegment elements) {
    this.header = header;
    this.elements = elements;
    rowCount = rowLength() == 0 ? 0 : header.elementCount() / rowLength();
  }

  /**
   * Opens a vector, which has one row, or a matrix.
   *
   * @throws BadInputException if the file is neither
   */
  public static NpyReader open(Path file) {
    return open(file, 2);
  }

  /** Like {@link #open}, but also takes a stack of matrices in C order, whose rows follow on. */
  public static NpyReader openStack(Path file) {
    return open(file, 3);
  }

  private static NpyReader open(Path file, int mostAxes) {
    try (FileChannel channel = FileChannel.open(file);
        InputStream in = Channels.newInputStream(channel)) {
      NpyHeader header = NpyHeader.read(in, file.toString());
      if (header.shape().isEmpty()
          || header.shape().size() > (header.fortranOrder() ? 2 : mostAxes)) {
        throw new BadInputException(
            file + ": the array has shape " + header.shape() + "; save a vector or a matrix");
      }
      long bytes = header.elementCount() * header.elementBytes();
      if (channel.size() < header.length() + bytes) {
        throw header.truncated(file.toString());
      }
      return new NpyReader(
          header,
          channel.map(FileChannel.MapMode.READ_ONLY, header.length(), bytes, Arena.ofAuto()));
    } catch (IOException e) {
      throw TextFiles.unreadable(file, e);
    }
  }

  public List<Long> shape() {
    return header.shape();
  }

  public long rowCount() {
    return rowCount;
  }

  public long rowLength() {
    return header.shape().getLast();
  }

  /** Fills the start of the array with a row. */
  public void readRow(long row, double[] into) {
    Objects.checkIndex(row, rowCount);
    int length = Math.toIntExact(rowLength());
    if (header.fortranOrder()) {
      read(row, rowCount, into, length);
    } else {
      read(row * length, 1, into, length);
    }
  }

  /** Fills the array with one element of each row, from the first given. */
  public void readColumn(long firstRow, int column, double[] into) {
    Objects.checkFromIndexSize(firstRow, into.length, rowCount);
    if (header.fortranOrder()) {
      read(column * rowCount + firstRow, 1, into, into.length);
    } else {
      read(firstRow * rowLength() + column, rowLength(), into, into.length);
    }
  }

  /** Reads evenly spaced elements, in windows that a buffer can hold. */
  private void read(long first, long stride, double[] into, int length) {
    long size = header.elementBytes();
    int step = (int) Math.min(stride * size, WINDOW_BYTES);
    for (int done = 0; done < length; done += WINDOW_BYTES / step) {
      int count = Math.min(length - done, WINDOW_BYTES / step);
      var window = elements.asSlice((first + done * stride) * size, (count - 1L) * step + size);
      header.decode(window.asByteBuffer(), step, into, done, count);
    }
  }
}
