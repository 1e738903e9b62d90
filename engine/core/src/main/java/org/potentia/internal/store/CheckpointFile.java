package org.potentia.internal.store;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UTFDataFormatException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;
import java.util.zip.CheckedOutputStream;
import org.potentia.internal.estimate.Checkpoint;
import org.potentia.internal.estimate.PartialBlock;
import org.potentia.internal.estimate.StoppingRule.Goal;
import org.potentia.internal.estimate.Tally;

/**
 * A checkpoint as it is stored; docs/methods/checkpoints.md gives the layout.
 *
 * @param machinery the {@link Task#machinery} that made it
 */
record CheckpointFile(JobName job, String machinery, Checkpoint checkpoint) {
  /** Part of each job's name as well, so that files of two versions never replace each other. */
  static final int VERSION = 1;

  static final String EXTENSION = ".ckpt";

  private static final int MAGIC = 0x50544350; // "PTCP"

  // What follows the tally of the whole chunks.
  private static final byte NOTHING = 0;
  private static final byte REST = 1;
  private static final byte BEGUN = 2;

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
    PartialBlock begun = checkpoint.begun();
    if (rest != null) {
      out.writeByte(REST);
      rest.writeTo(out);
    } else if (begun != null) {
      out.writeByte(BEGUN);
      begun.writeTo(out);
    } else {
      out.writeByte(NOTHING);
    }
    out.writeInt((int) crc.getValue());
  }

  /** Whether the file is a checkpoint as it was written. No other is replaced or deleted. */
  static boolean isSound(Path file) throws IOException {
    if (!file.toString().endsWith(EXTENSION)
        || !SafeFiles.isPlainFile(file)
        || Files.size(file) < 2 * Integer.BYTES) {
      return false;
    }
    try (var in = new DataInputStream(Files.newInputStream(file))) {
      return (int) Checksum.of(in, Files.size(file) - Integer.BYTES).crc() == in.readInt();
    }
  }

  /** Empty if the bytes are cut short, altered, or another job's. */
  static Optional<CheckpointFile> read(InputStream bytes, JobName job, int quantities)
      throws IOException {
    var crc = new CRC32C();
    var in = new DataInputStream(new CheckedInputStream(bytes, crc));
    try {
      if (in.readInt() != MAGIC
          || in.readInt() != VERSION
          || !in.readUTF().equals(job.toString())) {
        return Optional.empty();
      }
      String machinery = in.readUTF();
      var goal = new Goal(in.readLong(), in.readLong());
      double seconds = in.readDouble();
      Tally whole = Tally.readFrom(in, quantities);
      byte next = in.readByte();
      PartialBlock begun = next == BEGUN ? PartialBlock.readFrom(in, quantities) : null;
      Tally rest = next == REST ? Tally.readFrom(in, quantities) : null;
      var checkpoint = new Checkpoint(whole, begun, rest, goal, seconds);
      return (int) crc.getValue() == in.readInt()
          ? Optional.of(new CheckpointFile(job, machinery, checkpoint))
          : Optional.empty();
    } catch (EOFException | UTFDataFormatException _) {
      return Optional.empty();
    }
  }
}
