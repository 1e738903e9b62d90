package org.potentia.internal.store;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.output.NullOutputStream;

/** A file's size in bytes and its CRC-32C, which tell whether it has changed. */
public record Checksum(long size, long crc) {
  public static Checksum of(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      return of(in, Long.MAX_VALUE);
    }
  }

  /** Of the stream's next bytes, up to so many. */
  public static Checksum of(InputStream in, long most) throws IOException {
    var crc = new CRC32C();
    var checked = new CheckedInputStream(in, crc);
    long size = IOUtils.copyLarge(checked, NullOutputStream.INSTANCE, 0, most, new byte[1 << 16]);
    return new Checksum(size, crc.getValue());
  }

  @Override
  public String toString() {
    return size + ":" + crc;
  }
}
