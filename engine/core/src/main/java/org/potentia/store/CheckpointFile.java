package org.potentia.store;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UTFDataFormatException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;
import java.util.zip.CheckedOutputStream;
import org.potentia.estimate.Checkpoint;
import org.potentia.estimate.Stopping.Goal;
import org.potentia.estimate.Tally;

/**
 * A checkpoint as it is stored; docs/sweeps.md gives the layout.
 *
 * @param machinery the {@link Task#machinery} that made it
 */
record CheckpointFile(JobName job, String machinery, Checkpoint checkpoint) {
  /** Part of each job's name as well, so that files of two versions never replace each other. */
  static final int VERSION = 1;

  private static final int MAGIC = 0x50544350; // "PTCP"

  void writeTo(OutputStream bytes) throws IOException {
    var crc = new CRC32C();
    var out = new DataOutputStream(new CheckedOutputStream(bytes, crc));
    out.writeInt(MAGIC);
    out.writeInt(VERSION);
    out.writeUTF(job.toString());
    out.writeUTF(machinery);
    out.writeLong(checkpoint.goal().samples());
    out.writeLong(checkpoint.goal().expected());
    out.writeDouble(checkpoint.seconds());
    checkpoint.whole().writeTo(out);
    Tally rest = checkpoint.rest();
    out.writeBoolean(rest != null);
    if (rest != null) {
      rest.writeTo(out);
    }
    out.writeInt((int) crc.getValue());
  }

  /** Empty if the file is cut short, altered, or another job's. */
  static Optional<CheckpointFile> read(Path file, JobName job, int quantities) throws IOException {
    var crc = new CRC32C();
    try (var in =
        new DataInputStream(
            new CheckedInputStream(new BufferedInputStream(Files.newInputStream(file)), crc))) {
      if (in.readInt() != MAGIC
          || in.readInt() != VERSION
          || !in.readUTF().equals(job.toString())) {
        return Optional.empty();
      }
      String machinery = in.readUTF();
      var goal = new Goal(in.readLong(), in.readLong());
      double seconds = in.readDouble();
      Tally whole = Tally.readFrom(in, quantities);
      Tally rest = in.readBoolean() ? Tally.readFrom(in, quantities) : null;
      var content = new CheckpointFile(job, machinery, new Checkpoint(whole, rest, goal, seconds));
      return (int) crc.getValue() == in.readInt() ? Optional.of(content) : Optional.empty();
    } catch (EOFException | UTFDataFormatException _) {
      return Optional.empty();
    }
  }
}
