package org.potentia.store;

import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.potentia.estimate.Subject;
import org.potentia.model.BadInputException;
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
   * Locks the folder.
   *
   * @param superseded whether nothing is lost by replacing a stored run of this command
   * @throws BadInputException if it holds results that may not be replaced
   */
  public RunFolder open(Predicate<StoredRun> superseded) throws IOException {
    RunFolder open = RunFolder.open(folder);
    try {
      if (overwrite
          || open.results().isEmpty()
          || open.stored()
              .filter(run -> run.command().equals(command))
              .filter(superseded)
              .isPresent()) {
        return open;
      }
      throw new BadInputException(
          open.results().getFirst()
              + " holds other results; name another --out folder, or add --overwrite");
    } catch (RuntimeException e) {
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
      Consumer<String> notes)
      throws IOException {
    var record = new LinkedHashMap<String, Object>();
    record.put("model", source);
    record.put("model_hash", subject.model().hash());
    record.put("model_id", Task.modelId(subject));
    record.put("settings", settings);
    record.putAll(facts);
    open.writeModel(source, subject);
    open.setReportAside()
        .ifPresent(aside -> notes.accept("the report of the earlier results is in " + aside));
    if (overwrite) {
      open.deleteResultsBut(file);
    }
    open.writeResults(
        command, file, SafeFiles.text(out -> TableFormat.CSV.write(table, out)), record);
  }
}
