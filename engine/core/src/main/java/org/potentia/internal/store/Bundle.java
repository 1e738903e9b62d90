package org.potentia.internal.store;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.UTFDataFormatException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.ObjLongConsumer;

/**
 * Many small checkpoints in one file, because a tiny job takes less time than syncing a file does.
 * Each follows its job's name and its length.
 */
final class Bundle {
  static final String EXTENSION = ".bundle";

  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();

  void add(JobName job, byte[] checkpoint) throws IOException {
    var out = new DataOutputStream(bytes);
    out.writeUTF(job.toString());
    out.writeInt(checkpoint.length);
    out.write(checkpoint);
  }

  int size() {
    return bytes.size();
  }

  /** Writes the checkpoints, and starts again with none. */
  void moveTo(Path file) throws IOException {
    SafeFiles.write(file, bytes::writeTo);
    bytes.reset();
  }

  /** Reports each job with its checkpoint's offset, and says whether that covered the file. */
  static boolean list(Path file, ObjLongConsumer<JobName> found) throws IOException {
    long size = Files.size(file);
    try (var in = new DataInputStream(new BufferedInputStream(Files.newInputStream(file)))) {
      for (long offset = 0; offset < size; ) {
        String name = in.readUTF();
        Optional<JobName> job = JobName.parse(name);
        int length = in.readInt();
        if (job.isEmpty() || length < 0) {
          return false;
        }
        in.skipNBytes(length);
        offset += Short.BYTES + name.length() + Integer.BYTES;
        found.accept(job.get(), offset);
        offset += length;
      }
      return size > 0;
    } catch (EOFException | UTFDataFormatException _) {
      return false;
    }
  }
}
