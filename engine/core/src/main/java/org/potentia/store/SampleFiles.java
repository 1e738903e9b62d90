package org.potentia.store;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.commons.io.IOUtils;
import org.potentia.estimate.Job;
import org.potentia.estimate.Ledger;
import org.potentia.estimate.Meter;
import org.potentia.estimate.Monitor;
import org.potentia.model.BadInputException;

/**
 * Checkpoints that also keep every sample. Each job writes raw doubles beside its checkpoint, and
 * they become NumPy arrays at the end, when the sample counts are known.
 */
public final class SampleFiles implements Checkpoints, Closeable {
  private static final String JOB_FOLDER = "samples-";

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

  private final List<Path> jobFolders;
  private final SampleArrays finished;

  /** For jobs on one model and one series of rewards. */
  public SampleFiles(RunFolder folder, List<Task> tasks, Consumer<String> notes)
      throws IOException {
    this.folder = folder;
    this.tasks = tasks;
    this.lasting = RunFolder.checkpoints(folder.root(), notes);
    jobFolders = tasks.stream().map(task -> folder.scratch(JOB_FOLDER + task.name())).toList();
    Task first = tasks.getFirst();
    finished = new SampleArrays(folder.root(), first);
    for (int i = 0; i < tasks.size(); i++) {
      if (!Files.exists(jobFolders.get(i))) {
        takeOver(tasks.get(i).name(), jobFolders.get(i));
      }
    }
    requireRoom((double) first.name().samples());
    for (Path own : jobFolders) {
      SafeFiles.tidy(Files.createDirectories(own));
      List<SampleRows> arrays = new ArrayList<>();
      for (String kind : first.job().sampleArrays()) {
        arrays.add(new SampleRows(own.resolve(kind), finished.columns));
      }
      kept.add(new Kept(new CheckpointFolder(own, notes), arrays));
    }
  }

  /**
   * Gives a job the folder of a stopped one with another sample count. One that has come further
   * than this job will go is left for its own run.
   */
  private void takeOver(JobName job, Path own) throws IOException {
    Path best = null;
    String series = JOB_FOLDER + job.series() + "-*";
    try (DirectoryStream<Path> others = Files.newDirectoryStream(folder.scratch(""), series)) {
      for (Path other : others) {
        if (!jobFolders.contains(other)
            && rawSamples(other) <= job.samples()
            && (best == null || rawSamples(other) > rawSamples(best))) {
          best = other;
        }
      }
    }
    if (best != null) {
      Files.move(best, own);
    }
  }

  /** How far the raw files in a job's folder reach. */
  private long rawSamples(Path jobFolder) {
    String kind = tasks.getFirst().job().sampleArrays().getFirst();
    return jobFolder.resolve(kind).toFile().length() / Double.BYTES / finished.columns;
  }

  private void requireRoom(double samples) throws IOException {
    double rows =
        2 * samples * tasks.size() - jobFolders.stream().mapToDouble(this::rawSamples).sum();
    double needed =
        (samples * finished.states + rows * finished.columns * finished.files.size())
            * Double.BYTES;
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

  /** Copies the samples of a finished run whose arrays are whole, so as not to redo them. */
  public void adopt(List<JobRecord> earlier) throws IOException {
    List<String> series = earlier.stream().map(job -> job.name().series()).toList();
    for (Task task : tasks) {
      int place = series.indexOf(task.name().series());
      if (place >= 0) {
        adopt(task, finished.offset(earlier, place), earlier.get(place).samples());
      }
    }
  }

  private void adopt(Task task, long offset, long available) throws IOException {
    Ledger ledger = lasting.resume(task);
    if (ledger.done() > resume(task).done() && ledger.done() <= available) {
      for (int kind = 0; kind < finished.files.size(); kind++) {
        kept(task).arrays.get(kind).fill(finished.files.get(kind), offset, ledger.done());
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
    int columns = finished.columns;
    return new Monitor() {
      @Override
      public void measured(Meter meter, long firstSample, int lanes) {
        double[] rounded = new double[finished.states];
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
    finished.delete();
  }

  /**
   * Writes the arrays and deletes the raw files. A job that reached its precision before the others
   * has NaN for the POWER of later samples.
   */
  public void finish(List<JobRecord> jobs) throws IOException {
    finished.write(
        jobs,
        (file, job, padded, out) ->
            kept.get(job).arrays.get(file).copy(jobs.get(job).samples(), padded, out));
    close();
    for (Path own : Set.copyOf(jobFolders)) {
      SafeFiles.deleteFolder(own);
    }
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(kept.stream().flatMap(job -> job.arrays.stream()).toArray(Closeable[]::new));
  }
}
