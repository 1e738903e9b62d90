package org.potentia.internal.store;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.potentia.estimate.Subject;
import org.potentia.model.BadInputException;
import org.potentia.store.Permission;
import org.potentia.store.Status;
import org.potentia.store.StoredRun;
import org.potentia.table.Table;
import org.potentia.table.TableFormat;

/**
 * Where a command stores its results for one model.
 *
 * @param command such as {@code estimate}
 * @param source the model's file, or {@code grid:HxW}
 * @param settings by their options' names
 * @param overwrite whether other results may be replaced
 */
public record Destination(
    Path folder, String command, String source, Map<String, Object> settings, boolean overwrite) {

  /**
   * Locks the folder. The source, and any setting that names a file, count as inputs.
   *
   * @param files the table and any arrays that will be written
   * @param superseded whether nothing is lost by replacing a stored run of this command
   * @throws BadInputException if it holds something that may not be replaced
   */
  public RunFolder open(Subject subject, List<Path> files, Predicate<StoredRun> superseded)
      throws IOException {
    return open(subject, List.of(), files, superseded);
  }

  /** The same, with further inputs. */
  public RunFolder open(
      Subject subject, List<Path> inputs, List<Path> files, Predicate<StoredRun> superseded)
      throws IOException {
    List<Object> arguments = new ArrayList<>(settings.values());
    arguments.add(source);
    arguments.addAll(inputs);
    RunFolder open = RunFolder.open(folder, Permission.of(overwrite, arguments));
    try {
      open.claim(files);
      open.claimModel(Task.modelId(subject), subject.model().hash());
      open.claimResults(
          open.stored()
              .filter(run -> run.command().equals(command))
              .filter(superseded)
              .isPresent());
      return open;
    } catch (IOException | RuntimeException e) {
      open.close();
      throw e;
    }
  }

  /** The same, with further settings in place of any with their names. */
  public Destination with(Map<String, Object> further) {
    var all = new LinkedHashMap<>(settings);
    all.putAll(further);
    return new Destination(folder, command, source, all, overwrite);
  }

  /**
   * Stores a table and its record in the folder that {@link #open} gave.
   *
   * @param file such as {@code states.csv}
   * @param facts what {@code run.json} says beyond the model and the settings
   */
  public void store(
      RunFolder open,
      Subject subject,
      String file,
      Table table,
      Map<String, Object> facts,
      RunFolder.Displace displace,
      Consumer<String> notes)
      throws IOException {
    var record = new LinkedHashMap<String, Object>();
    record.put("model", source);
    record.put("model_hash", subject.model().hash());
    record.put("model_id", Task.modelId(subject));
    record.put("settings", settings);
    record.putAll(facts);
    open.writeModel(source, subject);
    open.writeResults(
            command,
            file,
            SafeFiles.text(out -> TableFormat.CSV.write(table, out)),
            record,
            displace)
        .ifPresent(
            kept ->
                notes.accept(
                    (displace == RunFolder.Displace.ALL
                            ? "the earlier results, with other ties or another tolerance, are in "
                            : "what remains of the earlier results and their report is in ")
                        + kept));
  }

  /** Makes and stores {@code bench.csv}. Timings never repeat, so none is replaced unasked. */
  public Table storeTimings(Subject subject, Supplier<Table> timings, Consumer<String> notes)
      throws IOException {
    String file = "bench.csv";
    try (RunFolder open = open(subject, List.of(folder.resolve(file)), _ -> false)) {
      Table table = timings.get();
      store(open, subject, file, table, Map.of(), RunFolder.Displace.REST, notes);
      // One finished step, with no samples to count.
      open.writeStatus(new Status(1, 1, 1, 1, Double.NaN, List.of(), Instant.now()));
      return table;
    }
  }
}
