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
  static final String POWER = "power.npy";

  private final RunFolder folder;
  private final List<Task> tasks;
  private final Path scratch;
  private final List<Checkpoints> checkpoints = new ArrayList<>();
  private final List<Matrix> rewards = new ArrayList<>();
  private final List<Matrix> powers = new ArrayList<>();

  /** For jobs on one model and one series of rewards. */
  public SampleFiles(RunFolder folder, List<Task> tasks, Consumer<String> notes)
      throws IOException {
    this.folder = folder;
    this.tasks = tasks;
    List<String> names = tasks.stream().map(task -> task.name().toString()).toList();
    scratch = folder.scratch("samples-" + Task.digest(names));
    Task first = tasks.getFirst();
    int states = first.subject().model().mdp().stateCount();
    int rows = powerRows(first);
    requireRoom((double) first.name().samples() * (states + (double) rows * tasks.size()));
    for (int i = 0; i < tasks.size(); i++) {
      // A checkpoint vouches only for the samples beside it, so each job has a folder of its own.
      Path own = Files.createDirectories(scratch.resolve(Integer.toString(i)));
      SafeFiles.tidy(own);
      checkpoints.add(new CheckpointFolder(own, notes));
      powers.add(new Matrix(own.resolve("power"), rows));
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
    powers.get(index).sync();
    if (index < rewards.size()) {
      rewards.get(index).sync();
    }
    checkpoints.get(index).save(task, checkpoint);
  }

  @Override
  public Monitor monitor(Task task) {
    int index = tasks.indexOf(task);
    Matrix power = powers.get(index);
    return new Monitor() {
      @Override
      public void measured(Meter meter, long firstSample, int lanes) {
        double[][] rewardRows = new double[lanes][rewards.getFirst().columns];
        double[][] powerRows = new double[lanes][power.columns];
        for (int lane = 0; lane < lanes; lane++) {
          meter.readSample(lane, rewardRows[lane], powerRows[lane]);
        }
        power.write(firstSample, powerRows);
        if (index < rewards.size()) {
          rewards.get(index).write(firstSample, rewardRows);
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
    SafeFiles.write(
        folder.root().resolve(POWER),
        out -> {
          out.write(NpyWriter.header(powers.size(), most, powers.getFirst().columns));
          for (int i = 0; i < powers.size(); i++) {
            powers.get(i).copy(samples.get(i), most, out);
          }
        });
    close();
    // Renamed first, so that a kill cannot leave a checkpoint without its samples.
    Path spent = Files.createTempDirectory(folder.scratch(""), "spent-");
    Files.move(scratch, spent.resolve("samples"));
    PathUtils.deleteDirectory(spent);
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(rewards.toArray(Closeable[]::new));
    IOUtils.close(powers.toArray(Closeable[]::new));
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

    void write(long firstRow, double[][] rows) {
      ByteBuffer bytes = encode(rows);
      try {
        while (bytes.hasRemaining()) {
          channel.write(bytes, firstRow * columns * Double.BYTES + bytes.position());
        }
      } catch (IOException e) {
        throw new UncheckedIOException(RunFailure.writing(file, e));
      }
    }

    private ByteBuffer encode(double[]... rows) {
      ByteBuffer bytes =
          ByteBuffer.allocate(Math.multiplyExact(rows.length * Double.BYTES, columns));
      DoubleBuffer numbers = bytes.order(ByteOrder.LITTLE_ENDIAN).asDoubleBuffer();
      for (double[] row : rows) {
        numbers.put(row);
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
      byte[] padding = encode(missing).array();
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
