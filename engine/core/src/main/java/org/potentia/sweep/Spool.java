package org.potentia.sweep;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import org.potentia.internal.store.RunFailure;
import org.potentia.internal.store.SafeFiles;

/** Keeps some bytes for each job in a scratch file, so that they take no memory. Thread-safe. */
final class Spool implements Closeable {
  private static final int COPY_BYTES = 1 << 16;

  private final Path purpose;
  private final FileChannel channel;
  private final long[] starts;
  private final long[] ends;

  /**
   * @param purpose the file that the bytes are meant for, which a failure names
   */
  Spool(Path file, Path purpose, int jobs) throws IOException {
    this.purpose = purpose;
    this.channel = FileChannel.open(file, CREATE_NEW, READ, WRITE, DELETE_ON_CLOSE);
    this.starts = new long[jobs];
    this.ends = new long[jobs];
  }

  void put(int job, byte[] bytes) throws IOException {
    put(job, out -> out.write(bytes));
  }

  synchronized void put(int job, SafeFiles.Content content) throws IOException {
    try {
      starts[job] = channel.position();
      content.writeTo(Channels.newOutputStream(channel));
      ends[job] = channel.position();
    } catch (IOException e) {
      throw RunFailure.writing(purpose, e);
    }
  }

  /** For a job whose {@link #put} has returned. */
  void copy(int job, OutputStream out) throws IOException {
    var buffer = ByteBuffer.allocate((int) Math.min(COPY_BYTES, ends[job] - starts[job]));
    for (long at = starts[job]; at < ends[job]; at += buffer.position()) {
      buffer.clear().limit((int) Math.min(buffer.capacity(), ends[job] - at));
      if (channel.read(buffer, at) < 0) {
        throw new EOFException(purpose.toString());
      }
      out.write(buffer.array(), 0, buffer.position());
    }
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }
}
