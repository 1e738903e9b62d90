package org.potentia.store;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.potentia.estimate.Checkpoint;
import org.potentia.estimate.Ledger;

/** A file for each job. A job also goes on from the file of one with another sample count. */
final class CheckpointFolder implements Checkpoints {
  private static final String EXTENSION = ".ckpt";

  private final Path folder;
  private final Consumer<String> notes;

  /** What earlier runs left, by series. */
  private final Map<String, List<JobName>> earlier = new HashMap<>();

  CheckpointFolder(Path folder, Consumer<String> notes) throws IOException {
    this.folder = folder;
    this.notes = notes;
    if (Files.isDirectory(folder)) {
      try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, "*" + EXTENSION)) {
        for (Path file : files) {
          JobName.parse(file.getFileName().toString().replace(EXTENSION, ""))
              .ifPresent(
                  job -> earlier.computeIfAbsent(job.series(), _ -> new ArrayList<>(1)).add(job));
        }
      }
    }
  }

  @Override
  public Ledger resume(Task task) throws IOException {
    JobName wanted = task.name();
    List<JobName> candidates = new ArrayList<>(earlier.getOrDefault(wanted.series(), List.of()));
    candidates.sort(Comparator.comparing(job -> !job.equals(wanted)));
    Ledger best = Checkpoints.super.resume(task);
    String machinery = task.machinery();
    for (JobName candidate : candidates) {
      Optional<CheckpointFile> stored =
          best.isComplete() ? Optional.empty() : read(candidate, task);
      if (stored.isPresent()) {
        Ledger ledger = Ledger.resume(task.job(), task.settings(), stored.get().checkpoint());
        if (ledger.done() > best.done()) {
          best = ledger;
          machinery = stored.get().machinery();
        }
      }
    }
    if (!machinery.equals(task.machinery())) {
      notes.accept(
          "resuming samples solved by %s with %s; another kernel keeps the bounds, but may change the last digits"
              .formatted(machinery, task.machinery()));
    }
    return best;
  }

  private Optional<CheckpointFile> read(JobName job, Task task) throws IOException {
    Optional<CheckpointFile> stored = CheckpointFile.read(file(job), job, task.job().quantities());
    if (stored.isEmpty()) {
      notes.accept("the checkpoint " + file(job) + " is damaged; its samples are redone");
    }
    return stored;
  }

  @Override
  public void save(Task task, Checkpoint checkpoint) throws IOException {
    var content = new CheckpointFile(task.name(), task.machinery(), checkpoint);
    SafeFiles.write(file(content.job()), content::writeTo);
  }

  private Path file(JobName job) {
    return folder.resolve(job + EXTENSION);
  }
}
