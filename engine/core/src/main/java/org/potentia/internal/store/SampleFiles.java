package org.potentia.internal.store;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apache.commons.io.IOUtils;
import org.potentia.internal.estimate.BatchListener;
import org.potentia.internal.estimate.JobState;
import org.potentia.model.BadInputException;

/**
 * Checkpoints that also keep every sample. Each job writes raw doubles beside its checkpoint, and
 * they become NumPy arrays at the end, when the sample counts are known.
 */
public final class SampleFiles implements Checkpoints, Closeable {
  private final RunFolder folder;
  private final List<Task> tasks;
  private final List<RawSamples> kept = new ArrayList<>();

  /** The folder's usual checkpoints, which outlast the raw files. */
  private final Checkpoints lasting;

  private final SampleArrays finished;

  /** For jobs on one model and one series of rewards. */
  public SampleFiles(RunFolder folder, List<Task> tasks, Consumer<String> notes)
      throws IOException {
    this.folder = folder;
    this.tasks = tasks;
    this.lasting = RunFolder.checkpoints(folder.root(), notes);
    finished = new SampleArrays(folder.root(), tasks.getFirst());
    Path parent = folder.layout().checkpoints();
    List<Path> places = new ArrayList<>();
    long samplesThere = 0;
    for (Task task : tasks) {
      places.add(RawSamples.place(parent, task, tasks, finished.columns));
      samplesThere += RawSamples.reach(places.getLast(), task, finished.columns);
      for (String series : task.outdatedSeries()) {
        if (!Files.exists(places.getLast()) && !RawSamples.folders(parent, series).isEmpty()) {
          notes.accept(OUTDATED);
        }
      }
    }
    requireRoom((double) tasks.getFirst().name().samples(), (double) samplesThere);
    for (int i = 0; i < tasks.size(); i++) {
      kept.add(new RawSamples(places.get(i), tasks.get(i), finished.columns, notes));
    }
  }

  private void requireRoom(double samples, double samplesThere) throws IOException {
    double rows = 2 * samples * tasks.size() - samplesThere;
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

  private RawSamples kept(Task task) {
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
    JobState jobState = lasting.resume(task);
    if (jobState.done() > resume(task).done() && jobState.done() <= available) {
      for (int kind = 0; kind < finished.files.size(); kind++) {
        kept(task).arrays.get(kind).fill(finished.files.get(kind), offset, jobState.done());
      }
      kept(task).startFrom(jobState);
    }
  }

  @Override
  public JobState resume(Task task) throws IOException {
    return kept(task).resume();
  }

  @Override
  public void save(Task task, JobState jobState) throws IOException {
    if (jobState.isComplete()) {
      lasting.save(task, jobState);
    }
    kept(task).save(jobState);
  }

  @Override
  public void flush() throws IOException {
    lasting.flush();
  }

  @Override
  public BatchListener listener(Task task) {
    List<SampleRows> arrays = kept(task).arrays;
    int columns = finished.columns;
    return (evaluator, firstSample, lanes) -> {
      double[] rounded = new double[finished.states];
      double[] sample = new double[columns * arrays.size()];
      List<ByteBuffer> rows = arrays.stream().map(_ -> SampleRows.buffer(lanes * columns)).toList();
      for (int lane = 0; lane < lanes; lane++) {
        evaluator.readSample(lane, rounded, sample);
        for (int kind = 0; kind < arrays.size(); kind++) {
          rows.get(kind).asDoubleBuffer().put(lane * columns, sample, kind * columns, columns);
        }
      }
      for (int kind = 0; kind < arrays.size(); kind++) {
        arrays.get(kind).write(firstSample, rows.get(kind));
      }
    };
  }

  /** Deletes an earlier run's arrays, which must not pass for those of the next record. */
  public void deleteArrays() throws IOException {
    finished.delete(folder);
  }

  /**
   * Writes the arrays and deletes the raw files. A job that reached its precision before the others
   * has NaN for the POWER of later samples.
   */
  public void finish(List<JobRecord> jobs) throws IOException {
    finished.write(folder, jobs, kept);
    for (RawSamples raw : kept) {
      raw.delete();
    }
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(kept.toArray(Closeable[]::new));
  }
}
