package org.potentia.internal.store;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.potentia.estimate.Subject;
import org.potentia.model.BadInputException;
import org.potentia.store.Permission;
import org.potentia.store.Status;
import org.potentia.store.StoredRun;

/**
 * A folder that this process alone may write, until it is closed. Only files that its {@link
 * Manifest} owns are moved or deleted, and others are replaced only by {@link Permission}.
 */
public final class RunFolder implements Closeable {
  /** What becomes of the earlier results when new ones are written. */
  public enum Displace {
    /** They are of the same jobs, so their samples and their report stay. */
    NOTHING,
    /** They are of the same jobs, but their report shows another table. */
    REPORT,
    /** The report moves to {@code earlier}, with whatever the new results do not replace. */
    REST,
    /** All of them move to {@code earlier}. */
    ALL
  }

  private final RunPaths layout;
  private final FolderLock lock;
  private final Permission permission;
  private final Manifest manifest;

  private RunFolder(RunPaths layout, FolderLock lock, Permission permission) throws IOException {
    this.layout = layout;
    this.lock = lock;
    this.permission = permission;
    this.manifest = Manifest.ofRun(layout);
    manifest.requireWritable();
    if (!permission.overwrite()) {
      Members.requireNotLater(layout.record());
    }
    claim(List.of(layout.record(), layout.status()));
    for (Path folder : List.of(layout.root(), layout.checkpoints(), layout.models())) {
      Draft.tidy(folder);
    }
  }

  /**
   * Makes the folder if need be, and locks it.
   *
   * @throws BadInputException if that cannot be done, or another run is using it, or a file is in
   *     the way of the run's record
   */
  public static RunFolder open(Path root, Permission permission) throws IOException {
    var layout = new RunPaths(root);
    SafeFiles.requireFolderOrNothing(layout.checkpoints());
    SafeFiles.requireFolderOrNothing(layout.models());
    FolderLock lock;
    try {
      Files.createDirectories(layout.checkpoints());
      lock = FolderLock.take(layout.checkpoints()).orElseThrow(() -> inUse(root));
    } catch (IOException e) {
      throw new BadInputException(
          "--out %s: cannot write there (%s); name another folder"
              .formatted(root, RunFailure.reason(e)),
          e);
    }
    try {
      return new RunFolder(layout, lock, permission);
    } catch (IOException | RuntimeException e) {
      lock.close();
      throw e;
    }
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
    return new CheckpointFolder(new RunPaths(root).checkpoints(), notes);
  }

  public Path root() {
    return layout.root();
  }

  RunPaths layout() {
    return layout;
  }

  /** A new name for a file that is of no use once the run has ended. */
  public Path scratch() {
    return Draft.temporaryIn(layout.checkpoints());
  }

  /** Refuses, before any work is done, if one of these files may not be written. */
  public void claim(List<Path> files) throws IOException {
    for (Path file : files) {
      manifest.claim(file, permission);
    }
  }

  /**
   * Refuses to go on over earlier results, if one is an input or they may not be replaced.
   *
   * @param superseded whether nothing is lost by replacing them
   */
  public void claimResults(boolean superseded) throws IOException {
    for (Path file : results()) {
      permission.requireNoInput(file);
      if (!superseded && !permission.overwrite()) {
        throw new BadInputException(
            file + " holds other results; name another --out folder, or add --overwrite");
      }
    }
  }

  /** The record of the results that are here now, unless someone else wrote or changed it. */
  public synchronized Optional<StoredRun> stored() throws IOException {
    return manifest.owns(layout.record()) ? Optional.of(StoredRun.open(root())) : Optional.empty();
  }

  /** Potentia's own results, with their record last. */
  private List<Path> results() throws IOException {
    List<Path> files = manifest.files(layout.status());
    files.sort(Comparator.comparing(layout.record()::equals));
    return files;
  }

  synchronized boolean owns(Path file) throws IOException {
    return manifest.owns(file);
  }

  /**
   * Whether the folder has a model's file already. Its name is a hash, so none is ever outdated.
   *
   * @param hash the model's {@link StoredModel#hash}
   * @throws BadInputException if something else is in the way
   */
  public boolean claimModel(String id, String hash) throws IOException {
    Path file = layout.model(id);
    if (Members.readIfOurs(file, "transitions")
        .filter(json -> hash.equals(json.map().get("hash")))
        .isPresent()) {
      return true;
    }
    permission.require(file, "this is not the model that Potentia keeps here; move it");
    return false;
  }

  /** Keeps what a report needs of a model. */
  public void writeModel(String source, Subject subject) throws IOException {
    String id = Task.modelId(subject);
    if (!claimModel(id, subject.model().hash())
        || !new StoredModel(Members.read(layout.model(id), "transitions"))
            .hasVariablesOf(subject.model())) {
      SafeFiles.makeFolder(layout.models());
      SafeFiles.write(
          layout.model(id), SafeFiles.json(StoredModel.toJson(source, subject.model())));
    }
  }

  /**
   * Writes a table and {@code run.json}. Nothing is moved or replaced until both are on the disk.
   *
   * @param name the table's file
   * @return where displaced files now are
   */
  public synchronized Optional<Path> writeResults(
      String command,
      String name,
      SafeFiles.Content table,
      Map<String, Object> facts,
      Displace displace)
      throws IOException {
    Map<String, Object> json = Members.versioned();
    String version = RunFolder.class.getPackage().getImplementationVersion();
    json.put("potentia_version", Objects.requireNonNullElse(version, "unknown"));
    json.put("command", command);
    json.put("table", name);
    json.put(RunFacts.TABLE_REVISION, RunFacts.CURRENT_TABLES);
    try (Draft rows = Draft.of(root().resolve(name), table)) {
      json.put(RunFacts.TABLE_CRC, rows.checksum().crc());
      json.putAll(facts);
      try (Draft record = Draft.of(layout.record(), SafeFiles.json(json))) {
        Optional<Path> kept = Earlier.keep(layout, displaced(displace, rows.file()));
        manifest.commit(List.of(record, rows), permission);
        return kept;
      }
    }
  }

  private List<Path> displaced(Displace displace, Path table) throws IOException {
    List<Path> files = new ArrayList<>();
    if (displace != Displace.NOTHING) {
      files.addAll(Manifest.ofReport(layout).files());
    }
    if (displace == Displace.REST || displace == Displace.ALL) {
      files.addAll(results());
    }
    if (displace == Displace.REST) {
      files.removeAll(List.of(table, layout.record()));
    }
    return files;
  }

  public void writeStatus(Status status) throws IOException {
    write(layout.status(), StatusFile.of(status));
  }

  synchronized void write(Path file, SafeFiles.Content content) throws IOException {
    try (Draft draft = Draft.of(file, content)) {
      manifest.commit(List.of(draft), permission);
    }
  }

  @Override
  public void close() throws IOException {
    lock.close();
  }
}
