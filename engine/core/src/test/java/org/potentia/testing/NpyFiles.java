package org.potentia.testing;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import org.potentia.internal.format.array.NpyHeader;

/** Saves arrays as {@code numpy.save} would. */
public final class NpyFiles {
  private NpyFiles() {}

  /** The last axis varies fastest. */
  public static Path write(Path file, double[] values, long... shape) throws IOException {
    byte[] header = NpyHeader.ofDoubles(shape);
    ByteBuffer bytes = ByteBuffer.allocate(header.length + values.length * Double.BYTES);
    bytes.put(header).order(ByteOrder.LITTLE_ENDIAN).asDoubleBuffer().put(values);
    return Files.write(file, bytes.array());
  }
}
