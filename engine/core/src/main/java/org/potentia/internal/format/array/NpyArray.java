package org.potentia.internal.format.array;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.List;
import org.apache.commons.io.function.IOSupplier;
import org.potentia.internal.model.Limits;
import org.potentia.model.BadInputException;

/** A {@code .npy} file or a member of an {@code .npz} archive, read a block at a time. */
public final class NpyArray implements StoredArray {
  private static final int BLOCK = 1 << 13;

  private final String source;
  private final IOSupplier<InputStream> bytes;
  private final NpyHeader header;
  private long position;

  public NpyArray(String source, IOSupplier<InputStream> bytes) throws IOException {
    this.source = source;
    this.bytes = bytes;
    try (InputStream in = bytes.get()) {
      header = NpyHeader.read(in, source);
    }
  }

  @Override
  public String source() {
    return source;
  }

  @Override
  public List<Long> shape() {
    return header.shape();
  }

  @Override
  public boolean isHalfPrecision() {
    return header.type().equals("f2");
  }

  @Override
  public boolean isRowMajor() {
    return !header.fortranOrder();
  }

  @Override
  public double shareScanned() {
    return (double) position / (double) size();
  }

  @Override
  public void scan(Entries entries) throws IOException {
    byte[] block = new byte[BLOCK * header.elementBytes()];
    double[] values = new double[BLOCK];
    try (InputStream in = bytes.get()) {
      in.skipNBytes(header.length());
      long total = size();
      for (position = 0; position < total; ) {
        int count = (int) Math.min(BLOCK, total - position);
        int length = count * header.elementBytes();
        if (in.readNBytes(block, 0, length) < length) {
          throw header.truncated(source);
        }
        header.decode(ByteBuffer.wrap(block), header.elementBytes(), values, 0, count);
        for (int i = 0; i < count; i++, position++) {
          if (values[i] != 0) {
            entries.accept(isRowMajor() ? position : rowMajorIndex(), values[i]);
          }
        }
      }
    }
  }

  private long rowMajorIndex() {
    long rest = position;
    long index = 0;
    for (long length : shape()) {
      index = index * length + rest % length;
      rest /= length;
    }
    return index;
  }

  /** The flattened array, which must hold whole numbers, such as indices. */
  int[] toInts() throws IOException {
    // Each stands for a transition or a choice, which takes several times as much.
    Limits.checkEntries((double) size(), 4 * Integer.BYTES, source, 0);
    int[] numbers = new int[(int) size()];
    scan(
        (index, value) -> {
          if (value != (int) value) {
            throw new BadInputException(source + ": " + value + " cannot be an index or a size");
          }
          numbers[(int) index] = (int) value;
        });
    return numbers;
  }
}
