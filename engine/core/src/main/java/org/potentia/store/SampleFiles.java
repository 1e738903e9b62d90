package org.potentia.store;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.file.PathUtils;
import org.potentia.estimate.Checkpoint;
import org.potentia.estimate.Job;
import org.potentia.estimate.Ledger;
import org.potentia.estimate.Meter;
import org.potentia.estimate.Monitor;
import org.potentia.estimate.Settings;
import org.potentia.format.NpyWriter;
import org.potentia.model.BadInputException;

/**
 * Checkpoints that also keep every sample. Each job writes raw doubles beside its checkpoint, and
 * they become NumPy arrays at the end, when the sample counts are known.
 */
public final class SampleFiles implements Checkpoints, Closeable {
  static final String REWARDS = "rewards.npy";

  private final RunFolder folder;
  private final List<Task> tasks;
  private final Path scratch;
  private final List<Checkpoints> checkpoints = new ArrayList<>();
  private final List<Matrix> rewards = new ArrayList<>();

  /** For each job, one for each of its {@link Job#sampleArrays}. */
  private final List<List<Matrix>> arrays = new ArrayList<>();

  /** For jobs on one model and one series of rewards. */
  public SampleFiles(RunFolder folder, List<Task> tasks, Consumer<String> notes)
      throws IOException {
    this.folder = folder;
    this.tasks = tasks;
    List<String> names = tasks.stream().map(task -> task.name().toString()).toList();
    scratch = folder.scratch("samples-" + Task.digest(names));
    Task first = tasks.getFirst();
    int states = first.job().rewarded(first.subject().model()).mdp().stateCount();
    List<String> kinds = first.job().sampleArrays();
    int rows = powerRows(first);
    requireRoom(
        (double) first.name().samples() * (states + (double) rows * tasks.size() * kinds.size()));
    for (int i = 0; i < tasks.size(); i++) {
      // A checkpoint vouches only for the samples beside it, so each job has a folder of its own.
      Path own = Files.createDirectories(scratch.resolve(Integer.toString(i)));
      SafeFiles.tidy(own);
      checkpoints.add(new CheckpointFolder(own, notes));
      arrays.add(new ArrayList<>());
      for (String kind : kinds) {
        arrays.getLast().add(new Matrix(own.resolve(kind), rows));
      }
      // With a precision, any of the jobs may turn out to be the longest.
      if (i == 0 || first.settings().precision().isPresent()) {
        rewards.add(new Matrix(own.resolve("rewards"), states));
      }
    }
  }

  private static int powerRows(Task task) {
    return task.settings().table() == Settings.Rows.STATES
        ? task.blankTable().rows().size()
        : task.subject().model().mdp().stateCount();
  }

  private void requireRoom(double numbers) throws IOException {
    double needed = (Files.exists(scratch) ? 1 : 2) * numbers * Double.BYTES;
    double free = (double) Files.getFileStore(folder.root()).getUsableSpace();
    if (needed > free) {
      throw new BadInputException(
          "--save-samples needs %d GB in %s while it runs, and %d GB are free; take fewer --samples"
              .formatted((long) Math.ceil(needed / 1e9), folder.root(), (long) (free / 1e9)));
    }
  }

  @Override
  public Ledger resume(Task task) throws IOException {
    return checkpoints.get(tasks.indexOf(task)).resume(task);
  }

  @Override
  public void save(Task task, Checkpoint checkpoint) throws IOException {
    int index = tasks.indexOf(task);
    for (Matrix array : arrays.get(index)) {
      array.sync();
    }
    if (index < rewards.size()) {
      rewards.get(index).sync();
    }
    checkpoints.get(index).save(task, checkpoint);
  }

  @Override
  public Monitor monitor(Task task) {
    int index = tasks.indexOf(task);
    List<Matrix> own = arrays.get(index);
    int rows = own.getFirst().columns;
    return new Monitor() {
      @Override
      public void measured(Meter meter, long firstSample, int lanes) {
        double[][] rewardRows = new double[lanes][rewards.getFirst().columns];
        double[][] powerRows = new double[lanes][rows * own.size()];
        for (int lane = 0; lane < lanes; lane++) {
          meter.readSample(lane, rewardRows[lane], powerRows[lane]);
        }
        for (int kind = 0; kind < own.size(); kind++) {
          own.get(kind).write(firstSample, powerRows, kind * rows);
        }
        if (index < rewards.size()) {
          rewards.get(index).write(firstSample, rewardRows, 0);
        }
      }
    };
  }

  /**
   * Writes the arrays and deletes the raw files. A job that reached its precision before the others
   * has NaN for the POWER of later samples.
   *
   * @param samples each job's count
   */
  public void finish(List<Long> samples) throws IOException {
    long most = samples.stream().reduce(0L, Math::max);
    Matrix longest = rewards.get(samples.indexOf(most));
    SafeFiles.write(
        folder.root().resolve(REWARDS),
        out -> {
          out.write(NpyWriter.header(most, longest.columns));
          longest.copy(most, most, out);
        });
    List<String> kinds = tasks.getFirst().job().sampleArrays();
    for (int kind = 0; kind < kinds.size(); kind++) {
      int which = kind;
      List<Matrix> byJob = arrays.stream().map(own -> own.get(which)).toList();
      SafeFiles.write(
          folder.root().resolve(kinds.get(kind) + ".npy"),
          out -> {
            out.write(NpyWriter.header(byJob.size(), most, byJob.getFirst().columns));
            for (int i = 0; i < byJob.size(); i++) {
              byJob.get(i).copy(samples.get(i), most, out);
            }
          });
    }
    close();
    // Renamed first, so that a kill cannot leave a checkpoint without its samples.
    Path spent = Files.createTempDirectory(folder.scratch(""), "spent-");
    Files.move(scratch, spent.resolve("samples"));
    PathUtils.deleteDirectory(spent);
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(rewards.toArray(Closeable[]::new));
    IOUtils.close(arrays.stream().flatMap(List::stream).toArray(Closeable[]::new));
  }

  /** Little-endian doubles, a row for each sample, written in any order. */
  private static final class Matrix implements Closeable {
    final int columns;
    private final Path file;
    private final FileChannel channel;

    Matrix(Path file, int columns) throws IOException {
      this.file = file;
      this.columns = columns;
      this.channel = FileChannel.open(file, CREATE, WRITE);
    }

    /** Writes a part of each row, from the offset on. */
    void write(long firstRow, double[][] rows, int offset) {
      ByteBuffer bytes = encode(offset, rows);
      try {
        while (bytes.hasRemaining()) {
          channel.write(bytes, firstRow * columns * Double.BYTES + bytes.position());
        }
      } catch (IOException e) {
        throw new UncheckedIOException(RunFailure.writing(file, e));
      }
    }

    private ByteBuffer encode(int offset, double[]... rows) {
      ByteBuffer bytes =
          ByteBuffer.allocate(Math.multiplyExact(rows.length * Double.BYTES, columns));
      DoubleBuffer numbers = bytes.order(ByteOrder.LITTLE_ENDIAN).asDoubleBuffer();
      for (double[] row : rows) {
        numbers.put(row, offset, columns);
      }
      return bytes;
    }

    void sync() throws IOException {
      channel.force(false);
    }

    /** Copies the first rows, and then pads with NaN. */
    void copy(long rows, long paddedRows, OutputStream out) throws IOException {
      long length = rows * columns * Double.BYTES;
      try (InputStream in = Files.newInputStream(file)) {
        if (IOUtils.copyLarge(in, out, 0, length, new byte[1 << 20]) < length) {
          throw new IOException(file + " was cut short; delete its folder");
        }
      }
      double[] missing = new double[columns];
      Arrays.fill(missing, Double.NaN);
      byte[] padding = encode(0, missing).array();
      for (long row = rows; row < paddedRows; row++) {
        out.write(padding);
      }
    }

    @Override
    public void close() throws IOException {
      channel.close();
    }
  }
}
