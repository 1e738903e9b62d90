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
import java.util.stream.IntStream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.file.PathUtils;
import org.potentia.estimate.Checkpoint;
import org.potentia.estimate.Job;
import org.potentia.estimate.Ledger;
import org.potentia.estimate.Meter;
import org.potentia.estimate.Monitor;
import org.potentia.estimate.Settings;
import org.potentia.format.NpyWriter;
import org.potentia.lanes.LaneArray;
import org.potentia.lanes.LaneType;
import org.potentia.model.BadInputException;
import org.potentia.reward.RewardFeed;
import org.potentia.reward.RewardSource;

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
  private final int states;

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
    states = first.job().rewarded(first.subject().model()).mdp().stateCount();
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
    checkpoints.get(index).save(task, checkpoint);
  }

  @Override
  public Monitor monitor(Task task) {
    List<Matrix> own = arrays.get(tasks.indexOf(task));
    int rows = own.getFirst().columns;
    return new Monitor() {
      @Override
      public void measured(Meter meter, long firstSample, int lanes) {
        double[] rounded = new double[states];
        double[][] powerRows = new double[lanes][rows * own.size()];
        for (int lane = 0; lane < lanes; lane++) {
          meter.readSample(lane, rounded, powerRows[lane]);
        }
        for (int kind = 0; kind < own.size(); kind++) {
          own.get(kind).write(firstSample, powerRows, kind * rows);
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
    SafeFiles.write(folder.root().resolve(REWARDS), out -> writeRewards(most, out));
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

  /**
   * Draws the rewards again, in doubles. A job in floats sees them rounded, by more than another
   * job's bound may allow.
   */
  private void writeRewards(long samples, OutputStream out) throws IOException {
    Task first = tasks.getFirst();
    RewardSource source = first.job().source();
    LaneType type = LaneType.candidates(first.settings().vectors()).getLast();
    var units = new LaneArray(type, states, type.lanes());
    RewardFeed feed = source.feed(units, IntStream.range(0, states).toArray());
    double[] row = new double[states];
    out.write(NpyWriter.header(samples, states));
    for (long sample = 0; sample < samples; sample++) {
      int lane = (int) (sample % units.width());
      if (lane == 0) {
        feed.fill(sample);
      }
      Arrays.setAll(row, state -> source.reward(units.get(state, lane)));
      out.write(encode(0, states, row).array());
    }
  }

  /** A part of each row, as little-endian doubles. */
  private static ByteBuffer encode(int offset, int columns, double[]... rows) {
    ByteBuffer bytes = ByteBuffer.allocate(Math.multiplyExact(rows.length * Double.BYTES, columns));
    DoubleBuffer numbers = bytes.order(ByteOrder.LITTLE_ENDIAN).asDoubleBuffer();
    for (double[] row : rows) {
      numbers.put(row, offset, columns);
    }
    return bytes;
  }

  @Override
  public void close() throws IOException {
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
      ByteBuffer bytes = encode(offset, columns, rows);
      try {
        while (bytes.hasRemaining()) {
          channel.write(bytes, firstRow * columns * Double.BYTES + bytes.position());
        }
      } catch (IOException e) {
        throw new UncheckedIOException(RunFailure.writing(file, e));
      }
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
      byte[] padding = encode(0, columns, missing).array();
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
