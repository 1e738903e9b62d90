package org.potentia.store;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import java.util.zip.CheckedOutputStream;
import org.potentia.estimate.Subject;
import org.potentia.model.BadInputException;
import org.potentia.table.JsonText;

/** A folder that this process alone may write, until it is closed. */
public final class RunFolder implements Closeable {
  /** Every file of results that a command writes at the top of a folder. */
  private static final List<String> RESULTS =
      List.of(
          "states.csv",
          "actions.csv",
          "bench.csv",
          "results.csv",
          SampleArrays.REWARDS,
          "power.npy",
          "power_a.npy",
          "rewards_a.npy",
          "run.json");

  private static final List<String> REPORT = List.of("report.html", "figures");

  private final Layout layout;
  private final FolderLock lock;

  private RunFolder(Layout layout, FolderLock lock) {
    this.layout = layout;
    this.lock = lock;
  }

  /**
   * Makes the folder if need be, and locks it.
   *
   * @throws BadInputException if that cannot be done, or another run is using it
   */
  public static RunFolder open(Path root) throws IOException {
    var layout = new Layout(root);
    Optional<FolderLock> lock;
    try {
      Files.createDirectories(layout.checkpoints());
      lock = FolderLock.take(layout.checkpoints());
    } catch (IOException e) {
      throw new BadInputException(
          "--out "
              + root
              + ": cannot write there ("
              + RunFailure.reason(e)
              + "); name another folder",
          e);
    }
    if (lock.isEmpty()) {
      throw inUse(root);
    }
    for (Path folder : List.of(root, layout.checkpoints(), layout.models())) {
      SafeFiles.tidy(folder);
    }
    return new RunFolder(layout, lock.get());
  }

  /** Refuses a folder that is in use, before long preparations for {@link #open}. */
  public static void requireIdle(Path root) throws IOException {
    if (StoredRun.isLive(root)) {
      throw inUse(root);
    }
  }

  private static BadInputException inUse(Path root) {
    return new BadInputException(
        root + ": another run is using this folder; wait for it, stop it, or name another --out");
  }

  /** A folder's checkpoints. Reading them needs no lock, and the folder need not exist. */
  public static Checkpoints checkpoints(Path root, Consumer<String> notes) throws IOException {
    return new CheckpointFolder(new Layout(root).checkpoints(), notes);
  }

  public Path root() {
    return layout.root();
  }

  /** A place for a file that is of no use once the run has ended. */
  public Path scratch(String name) {
    return layout.checkpoints().resolve(name);
  }

  /** The record of the results that are here now. */
  public Optional<StoredRun> stored() {
    return Files.exists(layout.record()) ? Optional.of(StoredRun.open(root())) : Optional.empty();
  }

  /** The files of results that are here now, whoever wrote them. */
  public List<Path> results() {
    return RESULTS.stream().map(root()::resolve).filter(Files::exists).toList();
  }

  /** Deletes the results that {@link #writeResults} would not replace. */
  void deleteResultsBut(String table) throws IOException {
    for (Path file : results()) {
      if (!file.equals(layout.record()) && !file.endsWith(table)) {
        Files.delete(file);
      }
    }
  }

  /** Moves the {@link #results} and any report to a new folder, and returns that. */
  public Path setResultsAside() throws IOException {
    return setAside(Stream.concat(results().stream(), report().stream()).toList());
  }

  /** Without a report, a folder named {@code figures} is someone else's. */
  private List<Path> report() {
    List<Path> files = REPORT.stream().map(root()::resolve).toList();
    return Files.exists(files.getFirst())
        ? files.stream().filter(Files::exists).toList()
        : List.of();
  }

  /** Moves a report away, where it cannot pass for one of new results. */
  Optional<Path> setReportAside() throws IOException {
    return report().isEmpty() ? Optional.empty() : Optional.of(setAside(report()));
  }

  private Path setAside(List<Path> files) throws IOException {
    int number = 1;
    while (Files.exists(layout.earlier(number))) {
      number++;
    }
    Path aside = Files.createDirectories(layout.earlier(number));
    for (Path file : files) {
      Files.move(file, aside.resolve(file.getFileName()));
    }
    return aside;
  }

  /** Keeps what a report needs of a model. */
  public void writeModel(String source, Subject subject) throws IOException {
    Files.createDirectories(layout.models());
    writeJson(layout.model(Task.modelId(subject)), StoredModel.toJson(source, subject.model()));
  }

  /**
   * Writes a table and {@code run.json}. The record is in place first, because a table with none
   * would pass for someone else's.
   *
   * @param name the table's file
   */
  public void writeResults(
      String command, String name, SafeFiles.Content table, Map<String, Object> facts)
      throws IOException {
    Map<String, Object> json = Members.versioned();
    String version = RunFolder.class.getPackage().getImplementationVersion();
    json.put("potentia_version", Objects.requireNonNullElse(version, "unknown"));
    json.put("command", command);
    json.put("table", name);
    SafeFiles.write(
        root().resolve(name),
        out -> {
          var crc = new CRC32C();
          table.writeTo(new CheckedOutputStream(out, crc));
          out.flush();
          json.put(StoredRun.TABLE_CRC, crc.getValue());
          json.putAll(facts);
          writeJson(layout.record(), json);
        });
  }

  public void writeStatus(Status status) throws IOException {
    writeJson(layout.status(), status.toJson());
  }

  private static void writeJson(Path file, Map<String, Object> json) throws IOException {
    SafeFiles.write(file, SafeFiles.text(out -> JsonText.write(json, out)));
  }

  @Override
  public void close() throws IOException {
    lock.close();
  }
}
