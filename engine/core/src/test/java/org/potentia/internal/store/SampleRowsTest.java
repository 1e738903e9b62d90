package org.potentia.internal.store;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SampleRowsTest {
  @Test
  void itTakesMoreThanOneSystemCallCanCopy(@TempDir Path folder) throws IOException {
    long bytes = 1L << 31;
    int header = 128;
    Path source = folder.resolve("power.npy");
    try (var sparse = new RandomAccessFile(source.toFile(), "rw")) {
      sparse.setLength(header + bytes);
    }
    Path raw = folder.resolve("power");
    try (var rows = new SampleRows(raw, 1)) {
      rows.fill(source, header, bytes / Double.BYTES);
    }
    assertEquals(bytes, Files.size(raw));
  }
}
