package org.potentia.internal.store;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.file.PathUtils;
import org.potentia.internal.estimate.JobState;

/**
 * One job's samples while it runs: a folder with a file of doubles for each array, and a checkpoint
 * that vouches for them. The checkpoint comes first, and marks the folder as Potentia's own.
 */
final class RawSamples implements Closeable {
  private static final String PREFIX = "samples-";

  /** One for each of the job's sample arrays. */
  final List<SampleRows> arrays = new ArrayList<>();

  private final Path folder;
  private final Task task;
  private final CheckpointFolder checkpoints;

  /** Opens the folder that {@link #place} gave. */
  RawSamples(Path folder, Task task, int columns, Consumer<String> notes) throws IOException {
    this.folder = folder;
    this.task = task;
    SafeFiles.makeFolder(folder);
    Draft.tidy(folder);
    var found = new CheckpointFolder(folder, notes);
    boolean cutShort = found.resume(task).done() > reach(folder, task, columns);
    if (cutShort) {
      notes.accept("samples in " + folder + " are missing; they are redone");
    }
    if (cutShort || checkpointsIn(folder).isEmpty()) {
      Path blank = found.file(task);
      JobState fresh = JobState.fresh(task.job(), task.settings());
      SafeFiles.write(blank, CheckpointFolder.content(task, fresh));
      for (Path stale : checkpointsIn(folder)) {
        if (!stale.equals(blank)) {
          Files.delete(stale);
        }
      }
    }
    this.checkpoints = new CheckpointFolder(folder, notes);
    for (String kind : task.job().sampleArrays()) {
      arrays.add(new SampleRows(folder.resolve(kind), columns));
    }
  }

  /**
   * The job's folder. It takes over that of a stopped job with another sample count, unless that
   * has come further than this one will go, or is among the tasks.
   */
  static Path place(Path parent, Task task, List<Task> tasks, int columns) throws IOException {
    Path best = null;
    long furthest = -1;
    for (Path other : folders(parent, task.name().series())) {
      if (!isOwn(other, task)) {
        continue;
      }
      if (isOf(other, task)) {
        return other;
      }
      long reach = reach(other, task, columns);
      if (reach > furthest
          && reach <= task.name().samples()
          && tasks.stream().noneMatch(each -> isOf(other, each))) {
        best = other;
        furthest = reach;
      }
    }
    Path own = parent.resolve(PREFIX + task.name());
    for (int copy = 2; SafeFiles.isTaken(own); copy++) {
      if (best == null && Files.isDirectory(own, NOFOLLOW_LINKS) && PathUtils.isEmpty(own)) {
        return own;
      }
      own = parent.resolve(PREFIX + task.name() + "." + copy);
    }
    return best == null ? own : Files.move(best, own);
  }

  /** Those of jobs in this series. */
  static List<Path> folders(Path parent, String series) throws IOException {
    return SafeFiles.list(
        parent, path -> path.getFileName().toString().startsWith(PREFIX + series + "-"));
  }

  private static boolean isOf(Path folder, Task task) {
    return (folder.getFileName() + ".").startsWith(PREFIX + task.name() + ".");
  }

  private static boolean isOwn(Path folder, Task task) throws IOException {
    return Files.isDirectory(folder, NOFOLLOW_LINKS)
        && !checkpointsIn(folder).isEmpty()
        && task.job().sampleArrays().stream()
            .map(folder::resolve)
            .allMatch(raw -> SafeFiles.isPlainFile(raw) || !SafeFiles.isTaken(raw));
  }

  private static List<Path> checkpointsIn(Path folder) throws IOException {
    return SafeFiles.list(folder, CheckpointFile::isSound);
  }

  /** How many samples the shortest of a folder's files has room for. */
  static long reach(Path folder, Task task, int columns) {
    return task.job().sampleArrays().stream()
        .mapToLong(kind -> folder.resolve(kind).toFile().length() / Double.BYTES / columns)
        .min()
        .orElse(0);
  }

  JobState resume() throws IOException {
    return checkpoints.resume(task);
  }

  /** The samples reach the disk before the checkpoint that vouches for them does. */
  Path save(JobState jobState) throws IOException {
    Path file = checkpoints.file(task);
    SafeFiles.write(
        file,
        out -> {
          CheckpointFolder.content(task, jobState).writeTo(out);
          for (SampleRows array : arrays) {
            array.sync();
          }
        });
    return file;
  }

  /** Saves a checkpoint for {@link #resume} to find in this very run. */
  void startFrom(JobState jobState) throws IOException {
    checkpoints.index(save(jobState));
  }

  /** The checkpoints go last, so that a kill leaves a folder that is still known. */
  void delete() throws IOException {
    close();
    if (Files.isDirectory(folder)) {
      for (String kind : task.job().sampleArrays()) {
        Files.deleteIfExists(folder.resolve(kind));
      }
      for (Path checkpoint : checkpointsIn(folder)) {
        Files.delete(checkpoint);
      }
      SafeFiles.deleteIfEmpty(folder);
    }
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(arrays.toArray(Closeable[]::new));
  }
}
