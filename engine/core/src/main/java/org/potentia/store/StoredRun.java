package org.potentia.store;

import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.potentia.internal.format.TextFiles;
import org.potentia.internal.store.Checksum;
import org.potentia.internal.store.FolderLock;
import org.potentia.internal.store.JobRecord;
import org.potentia.internal.store.Manifest;
import org.potentia.internal.store.Members;
import org.potentia.internal.store.RunFacts;
import org.potentia.internal.store.RunPaths;
import org.potentia.internal.store.StatusFile;
import org.potentia.internal.store.StoredModel;
import org.potentia.internal.table.CsvText;
import org.potentia.model.BadInputException;
import org.potentia.table.Table;

/**
 * Reads a folder that {@code --out} wrote, even while the run goes on. Methods throw {@link
 * BadInputException} for a file that is missing or damaged. Members with an {@code internal} type
 * in their signature are for the engine's own use.
 */
public final class StoredRun {
  private static final String JOBS = "jobs";
  private static final Pattern NAME_COLUMN = Pattern.compile("(state|action)(_\\w)?|model|event");
  private static final Pattern PLAIN_FILE = Pattern.compile("[\\w-]+(\\.csv)?");

  private final RunPaths layout;
  private final Members json;

  private StoredRun(RunPaths layout) {
    this.layout = layout;
    this.json = Members.read(layout.record(), JOBS);
  }

  public static StoredRun open(Path folder) {
    var layout = new RunPaths(folder);
    if (!Files.exists(layout.record())) {
      throw Files.exists(layout.status())
          ? new BadInputException(folder + ": this run has no results yet; let it finish")
          : notARun(folder);
    }
    return new StoredRun(layout);
  }

  /** What the last run in the folder reported of its progress. */
  public static Status status(Path folder) {
    Path file = new RunPaths(folder).status();
    if (!Files.exists(file)) {
      throw notARun(folder);
    }
    return StatusFile.read(Members.read(file));
  }

  /** Whether a process is working in the folder now. */
  public static boolean isLive(Path folder) throws IOException {
    return FolderLock.isHeld(new RunPaths(folder).checkpoints());
  }

  private static BadInputException notARun(Path folder) {
    return new BadInputException(folder + ": no run is stored here; name a folder given to --out");
  }

  public Path folder() {
    return layout.root();
  }

  /** Such as {@code estimate} or {@code sweep}. */
  public String command() {
    return json.text("command");
  }

  /** All of {@code run.json} but its jobs. */
  public Map<String, Object> facts() {
    return json.map();
  }

  /** By their options' names. One that differs between jobs is a list. */
  public Map<String, Object> settings() {
    return json.object("settings").map();
  }

  /** The finished jobs, in the table's order. */
  public List<JobRecord> jobs() {
    return command().equals("bench")
        ? List.of()
        : Members.read(layout.record()).objects(JOBS).stream().map(JobRecord::from).toList();
  }

  /** The model of a run that has only one. */
  public StoredModel model() {
    return model(json.text("model_id"));
  }

  /** The model of a {@link JobRecord#modelId}. */
  public StoredModel model(String id) {
    return new StoredModel(Members.read(layout.model(plain(id))));
  }

  /** Where the arrays of the samples are, if the run saved them. */
  public List<Path> sampleFiles() {
    return Stream.concat(Stream.of("rewards"), jobArrays().stream()).map(layout::array).toList();
  }

  /** Whether the run saved its samples, and their arrays are all there and unchanged. */
  public boolean hasSamples() {
    try {
      return Manifest.ofRun(layout).files().containsAll(sampleFiles());
    } catch (IOException e) {
      throw TextFiles.unreadable(folder(), e);
    }
  }

  /** The arrays that have a slab for each job, if the samples were saved. */
  public List<String> jobArrays() {
    return command().equals("pair") ? List.of("power", "power_a", "rewards_a") : List.of("power");
  }

  /** Whether the table is there, with the bytes that the record was written for. */
  public boolean isIntact() {
    try {
      return Long.valueOf(Checksum.of(tableFile()).crc())
          .equals(json.map().get(RunFacts.TABLE_CRC));
    } catch (IOException _) {
      return false;
    }
  }

  /** Whether the table has the columns and intervals that this version would give it. */
  public boolean isCurrent() {
    return json.has(RunFacts.TABLE_REVISION)
        && json.whole(RunFacts.TABLE_REVISION) >= RunFacts.CURRENT_TABLES;
  }

  public Path tableFile() {
    return folder().resolve(plain(json.text("table")));
  }

  /** The results. Cells are numbers if they can be, but for the {@link #textColumns}. */
  public Table table() {

    Path file = tableFile();
    try (Reader in = TextFiles.open(file)) {
      return CsvText.read(in, textColumns());
    } catch (IOException | UncheckedIOException e) {
      throw TextFiles.unreadable(file, e);
    }
  }

  /**
   * Tells the columns that are text whatever they look like: names, and variables that are not all
   * whole numbers.
   */
  public Predicate<String> textColumns() {
    Set<String> variables =
        Set.copyOf(json.has(RunFacts.TEXT_COLUMNS) ? json.texts(RunFacts.TEXT_COLUMNS) : List.of());
    return NAME_COLUMN.asMatchPredicate().or(variables::contains);
  }

  /** A record from elsewhere must not lead to files outside its folder. */
  private String plain(String name) {
    if (!PLAIN_FILE.matcher(name).matches()) {
      throw new BadInputException(
          layout.record() + ": '" + name + "' is not one of the run's files; restore the record");
    }
    return name;
  }
}
