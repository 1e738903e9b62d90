package org.potentia.store;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.file.PathUtils;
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

  /**
   * What is kept of one job. A checkpoint vouches only for the samples beside it, so each job has a
   * folder of its own.
   *
   * @param arrays one for each of the {@link Job#sampleArrays}
   */
  private record Kept(CheckpointFolder checkpoints, List<SampleRows> arrays) {}

  private final RunFolder folder;
  private final List<Task> tasks;
  private final List<Kept> kept = new ArrayList<>();

  /** The folder's usual checkpoints, which outlast the raw files. */
  private final Checkpoints lasting;

  private final Path scratch;
  private final List<Path> arrayFiles;
  private final int states;
  private final int columns;

  /** For jobs on one model and one series of rewards. */
  public SampleFiles(RunFolder folder, List<Task> tasks, Consumer<String> notes)
      throws IOException {
    this.folder = folder;
    this.tasks = tasks;
    this.lasting = RunFolder.checkpoints(folder.root(), notes);
    List<String> names = tasks.stream().map(task -> task.name().toString()).toList();
    scratch = folder.scratch("samples-" + Task.digest(names));
    Task first = tasks.getFirst();
    List<String> kinds = first.job().sampleArrays();
    arrayFiles = kinds.stream().map(kind -> folder.root().resolve(kind + ".npy")).toList();
    states = first.job().rewarded(first.subject().model()).mdp().stateCount();
    columns =
        first.settings().table() == Settings.Rows.STATES
            ? first.blankTable().rows().size()
            : first.subject().model().mdp().stateCount();
    requireRoom((double) first.name().samples());
    for (int i = 0; i < tasks.size(); i++) {
      Path own = Files.createDirectories(scratch.resolve(Integer.toString(i)));
      SafeFiles.tidy(own);
      List<SampleRows> arrays = new ArrayList<>();
      for (String kind : kinds) {
        arrays.add(new SampleRows(own.resolve(kind), columns));
      }
      kept.add(new Kept(new CheckpointFolder(own, notes), arrays));
    }
  }

  private void requireRoom(double samples) throws IOException {
    double raw = (double) columns * tasks.size() * arrayFiles.size();
    double needed = samples * (states + (Files.exists(scratch) ? 1 : 2) * raw) * Double.BYTES;
    double free = (double) Files.getFileStore(folder.root()).getUsableSpace();
    if (needed > free) {
      throw new BadInputException(
          "--save-samples needs %d GB in %s while it runs, and %d GB are free; take fewer --samples"
              .formatted((long) Math.ceil(needed / 1e9), folder.root(), (long) (free / 1e9)));
    }
  }

  private Kept kept(Task task) {
    return kept.get(tasks.indexOf(task));
  }

  /** Takes over the samples that a finished run left in the folder, so as not to redo them. */
  public void adopt(List<JobRecord> earlier) throws IOException {
    long most = earlier.stream().mapToLong(JobRecord::samples).max().orElse(0);
    List<String> series = earlier.stream().map(job -> job.name().series()).toList();
    int header = NpyWriter.header(earlier.size(), most, columns).length;
    long slab = most * columns * Double.BYTES;
    for (Path file : arrayFiles) {
      if (!Files.exists(file) || Files.size(file) != header + earlier.size() * slab) {
        return;
      }
    }
    for (Task task : tasks) {
      int place = series.indexOf(task.name().series());
      if (place >= 0 && !Files.exists(kept(task).checkpoints.file(task))) {
        adopt(task, header + place * slab, earlier.get(place).samples());
      }
    }
  }

  private void adopt(Task task, long offset, long available) throws IOException {
    Ledger ledger = lasting.resume(task);
    if (ledger.done() > 0 && ledger.done() <= available) {
      for (int kind = 0; kind < arrayFiles.size(); kind++) {
        kept(task).arrays.get(kind).fill(arrayFiles.get(kind), offset, ledger.done());
      }
      saveBeside(task, ledger);
      kept(task).checkpoints.index(kept(task).checkpoints.file(task));
    }
  }

  @Override
  public Ledger resume(Task task) throws IOException {
    return kept(task).checkpoints.resume(task);
  }

  @Override
  public void save(Task task, Ledger ledger) throws IOException {
    if (ledger.isComplete()) {
      lasting.save(task, ledger);
    }
    saveBeside(task, ledger);
  }

  private void saveBeside(Task task, Ledger ledger) throws IOException {
    SafeFiles.write(
        kept(task).checkpoints.file(task),
        out -> {
          CheckpointFolder.write(task, ledger, out);
          for (SampleRows array : kept(task).arrays) {
            array.sync();
          }
        });
  }

  @Override
  public void flush() throws IOException {
    lasting.flush();
  }

  @Override
  public Monitor monitor(Task task) {
    List<SampleRows> arrays = kept(task).arrays;
    return new Monitor() {
      @Override
      public void measured(Meter meter, long firstSample, int lanes) {
        double[] rounded = new double[states];
        double[] sample = new double[columns * arrays.size()];
        List<ByteBuffer> rows =
            arrays.stream().map(_ -> SampleRows.buffer(lanes * columns)).toList();
        for (int lane = 0; lane < lanes; lane++) {
          meter.readSample(lane, rounded, sample);
          for (int kind = 0; kind < arrays.size(); kind++) {
            rows.get(kind).asDoubleBuffer().put(lane * columns, sample, kind * columns, columns);
          }
        }
        for (int kind = 0; kind < arrays.size(); kind++) {
          arrays.get(kind).write(firstSample, rows.get(kind));
        }
      }
    };
  }

  /** Deletes an earlier run's arrays, which must not pass for those of the next record. */
  public void deleteArrays() throws IOException {
    Files.deleteIfExists(folder.root().resolve(REWARDS));
    for (Path file : arrayFiles) {
      Files.deleteIfExists(file);
    }
  }

  /**
   * Writes the arrays and deletes the raw files. A job that reached its precision before the others
   * has NaN for the POWER of later samples.
   */
  public void finish(List<JobRecord> jobs) throws IOException {
    long most = jobs.stream().mapToLong(JobRecord::samples).max().orElse(0);
    for (int kind = 0; kind < arrayFiles.size(); kind++) {
      int which = kind;
      SafeFiles.write(
          arrayFiles.get(kind),
          out -> {
            out.write(NpyWriter.header(jobs.size(), most, columns));
            for (int i = 0; i < jobs.size(); i++) {
              kept.get(i).arrays.get(which).copy(jobs.get(i).samples(), most, out);
            }
          });
    }
    // Last, since this one stands for all.
    SafeFiles.write(folder.root().resolve(REWARDS), out -> writeRewards(most, out));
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
    ByteBuffer bytes = SampleRows.buffer(units.width() * states);
    DoubleBuffer numbers = bytes.asDoubleBuffer();
    out.write(NpyWriter.header(samples, states));
    for (long sample = 0; sample < samples; sample += units.width()) {
      int lanes = (int) Math.min(units.width(), samples - sample);
      feed.fill(sample);
      for (int lane = 0; lane < lanes; lane++) {
        for (int state = 0; state < states; state++) {
          numbers.put(lane * states + state, source.reward(units.get(state, lane)));
        }
      }
      out.write(bytes.array(), bytes.arrayOffset(), lanes * states * Double.BYTES);
    }
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(kept.stream().flatMap(job -> job.arrays.stream()).toArray(Closeable[]::new));
  }
}
