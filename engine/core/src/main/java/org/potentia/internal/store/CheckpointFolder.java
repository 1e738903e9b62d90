package org.potentia.internal.store;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.potentia.internal.estimate.JobState;
import org.potentia.internal.estimate.Tally;

/**
 * A file for each job, and bundles where small jobs are many. A job also goes on from the
 * checkpoint of one with another sample count.
 */
final class CheckpointFolder implements Checkpoints {

  /** After this many small jobs have finished, the others go into bundles. */
  private static final int UNBUNDLED_JOBS = 50;

  private static final int SMALL_TALLY_BYTES = 1 << 18;
  private static final int FULL_BUNDLE_BYTES = 1 << 23;

  private record Place(JobName job, Path file, long offset) {}

  private final Path folder;
  private final Consumer<String> notes;

  /** What earlier runs left, by series. */
  private final Map<String, List<Place>> earlier = new HashMap<>();

  /** Bundles that could not be listed to their ends, and so may have held any job. */
  private final List<Path> brokenBundles = new ArrayList<>();

  private final AtomicInteger smallJobs = new AtomicInteger();
  private final Bundle bundle = new Bundle();
  private int bundleNumber = 1;

  CheckpointFolder(Path folder, Consumer<String> notes) throws IOException {
    this.folder = folder;
    this.notes = notes;
    for (Path file : SafeFiles.list(folder, Files::isRegularFile)) {
      index(file);
    }
  }

  /** Offers what the file holds to {@link #resume}. */
  void index(Path file) throws IOException {
    String name = file.getFileName().toString();

    if (name.endsWith(CheckpointFile.EXTENSION)) {
      JobName.parse(name.substring(0, name.indexOf('.')))
          .ifPresent(job -> index(new Place(job, file, 0)));
    } else if (name.endsWith(Bundle.EXTENSION)
        && !Bundle.list(file, (job, offset) -> index(new Place(job, file, offset)))) {
      brokenBundles.add(file);
    }
  }

  private void index(Place place) {
    earlier.computeIfAbsent(place.job.series(), _ -> new ArrayList<>(1)).add(place);
  }

  @Override
  public JobState resume(Task task) throws IOException {
    JobName wanted = task.name();
    List<Place> places = new ArrayList<>(earlier.getOrDefault(wanted.series(), List.of()));
    // The job's own checkpoint, or else the longest, is likely to be the only one worth reading.
    places.sort(
        Comparator.comparing((Place place) -> !place.job.equals(wanted))
            .thenComparingLong(place -> -place.job.samples()));
    JobState best = Checkpoints.super.resume(task);
    String machinery = task.machinery();
    List<Place> damaged = new ArrayList<>();
    Set<JobName> sound = new HashSet<>();
    for (Place place : places) {
      if (best.isComplete() || (place.job.samples() > 0 && place.job.samples() <= best.done())) {
        continue;
      }
      Optional<CheckpointFile> stored = read(place, task);
      if (stored.isEmpty()) {
        damaged.add(place);
        continue;
      }
      sound.add(place.job);
      JobState jobState = JobState.resume(task.job(), task.settings(), stored.get().checkpoint());
      if (jobState.done() > best.done()) {
        best = jobState;
        machinery = stored.get().machinery();
      }
    }
    if (!best.isComplete()) {
      damaged.removeIf(place -> sound.contains(place.job));
      Stream.concat(brokenBundles.stream(), damaged.stream().map(Place::file))
          .map(file -> "the checkpoint " + file + " is damaged; its samples are redone")
          .forEach(notes);
    }
    if (best.done() == 0 && task.outdatedSeries().stream().anyMatch(earlier::containsKey)) {
      notes.accept(OUTDATED);
    }
    if (!machinery.equals(task.machinery())) {
      notes.accept(
          "resuming samples solved by %s with %s; another kernel keeps the bounds, but may change the last digits"
              .formatted(machinery, task.machinery()));
    }
    return best;
  }

  private static Optional<CheckpointFile> read(Place place, Task task) throws IOException {
    try (InputStream in = Files.newInputStream(place.file)) {
      in.skipNBytes(place.offset);
      return CheckpointFile.read(new BufferedInputStream(in), place.job, task.job().quantities());
    }
  }

  @Override
  public void save(Task task, JobState jobState) throws IOException {
    SafeFiles.Content checkpoint = content(task, jobState);
    if (jobState.isComplete()
        && Tally.bytes(task.job().quantities()) <= SMALL_TALLY_BYTES
        && smallJobs.incrementAndGet() > UNBUNDLED_JOBS) {
      bundle(task.name(), checkpoint.bytes());
    } else {
      SafeFiles.write(file(task), checkpoint);
    }
  }

  /** Where a job's checkpoint goes, unless it is bundled: beside any damaged file of that name. */
  Path file(Task task) throws IOException {
    Path file = folder.resolve(task.name() + CheckpointFile.EXTENSION);
    for (int copy = 2; SafeFiles.isTaken(file) && !CheckpointFile.isSound(file); copy++) {
      file = folder.resolve(task.name() + "." + copy + CheckpointFile.EXTENSION);
    }
    return file;
  }

  static SafeFiles.Content content(Task task, JobState jobState) {
    return out ->
        jobState.show(
            state -> new CheckpointFile(task.name(), task.machinery(), state).writeTo(out));
  }

  private synchronized void bundle(JobName job, byte[] checkpoint) throws IOException {
    bundle.add(job, checkpoint);
    if (bundle.size() >= FULL_BUNDLE_BYTES) {
      flush();
    }
  }

  @Override
  public synchronized void flush() throws IOException {
    while (bundle.size() > 0) {
      Path file = folder.resolve(bundleNumber++ + Bundle.EXTENSION);
      if (!SafeFiles.isTaken(file)) {
        bundle.moveTo(file);
      }
    }
  }
}
