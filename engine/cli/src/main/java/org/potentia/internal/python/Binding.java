package org.potentia.internal.python;

import java.io.IOException;
import java.io.OutputStreamWriter;
import java.lang.ref.SoftReference;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.apache.commons.io.function.IOBiFunction;
import org.apache.commons.io.function.IOConsumer;
import org.jspecify.annotations.Nullable;
import org.potentia.Power;
import org.potentia.internal.table.JsonText;
import org.potentia.model.BadInputException;
import org.potentia.report.Report;
import org.potentia.rollout.Rollout;
import org.potentia.store.Permission;
import org.potentia.store.StoredRun;
import org.potentia.sweep.Sweep;
import org.potentia.table.Table;

/** A method for each function of the Python package. */
public final class Binding {
  private static final String TITLE = "Potentia";

  /** Makes a page of figures, given an empty folder to work in, and the report's options. */
  public interface Drawing extends IOBiFunction<Path, Map<String, ?>, String> {}

  /** A table, and how to draw it if it has figures. */
  public record Result(List<Column> columns, @Nullable Drawing drawing) {
    Result(Table table, @Nullable Drawing drawing) {
      this(Column.of(table), drawing);
    }
  }

  private Binding() {}

  /** Prints the option table, from which the package's build makes its keywords and help. */
  public static void main(String[] args) throws IOException {
    JsonText.write(Power.optionTable(), new OutputStreamWriter(System.out, StandardCharsets.UTF_8));
  }

  public static BackgroundWork<Power> read(String source, Map<String, ?> options) {
    return new BackgroundWork<>(_ -> Power.of(source, options));
  }

  public static BackgroundWork<Result> estimate(Power power, Map<String, ?> options) {
    return new BackgroundWork<>(
        watcher -> run(power.withMonitor(watcher).estimate(options), options, watcher));
  }

  public static BackgroundWork<Result> pair(Power power, Map<String, ?> options) {
    return new BackgroundWork<>(
        watcher -> run(power.withMonitor(watcher).pair(options), options, watcher));
  }

  public static BackgroundWork<Result> compare(Power power, Map<String, ?> options) {
    return new BackgroundWork<>(
        watcher -> run(power.withMonitor(watcher).compare(options), options, watcher));
  }

  /** Its drawing is the animation. */
  public static BackgroundWork<Result> rollout(Power power, Map<String, ?> options) {
    return new BackgroundWork<>(
        watcher -> {
          Rollout rollout = power.withMonitor(watcher).rollout(options);
          return new Result(
              rollout.table(),
              whileMemoryLasts(
                  (scratch, asked) -> {
                    BadInputException.require(
                        asked.isEmpty(), "a rollout's animation takes no options; drop them");
                    Path page = scratch.resolve("rollout.html");
                    Report.animate(rollout, "model", page, Permission.NONE);
                    return Files.readString(page);
                  }));
        });
  }

  private static Result run(Table table, Map<String, ?> options, BackgroundWork.Watcher watcher) {
    // Only the user's folder has saved samples, which have figures of their own.
    if (options.get("out") instanceof String out) {
      return new Result(table, stored(Path.of(out)));
    }
    IOConsumer<Path> store = watcher.store();
    return new Result(
        table,
        whileMemoryLasts(
            (scratch, asked) -> {
              store.accept(scratch);
              return Report.page(scratch, TITLE, asked);
            }));
  }

  /** The table is {@code results.csv}, or with {@code dryRun} the forecast. */
  public static BackgroundWork<Result> sweep(String file, Map<String, ?> options, boolean dryRun) {
    return new BackgroundWork<>(
        watcher -> {
          Sweep sweep = Sweep.read(Path.of(file));
          if (dryRun) {
            return new Result(sweep.forecast(options, watcher), null);
          }
          sweep.run(options, watcher);
          return load(Path.of(String.valueOf(options.get("out"))));
        });
  }

  public static BackgroundWork<Result> load(String folder) {
    return new BackgroundWork<>(_ -> load(Path.of(folder)));
  }

  private static Result load(Path folder) {
    StoredRun run = StoredRun.open(folder);
    List<Column> columns = Column.of(run.table());
    Predicate<String> isText = run.textColumns();
    columns.stream().filter(c -> !isText.test(c.name())).forEach(Column::readBooleans);
    return new Result(columns, stored(folder));
  }

  public static BackgroundWork<String> page(
      Drawing drawing, String scratch, Map<String, ?> options) {
    return new BackgroundWork<>(_ -> drawing.apply(Path.of(scratch), options));
  }

  public static BackgroundWork<String> page(String folder, Map<String, ?> options) {
    return new BackgroundWork<>(_ -> Report.page(Path.of(folder), TITLE, options));
  }

  /** The files of a stored run's samples. */
  public static BackgroundWork<String[]> sampleFiles(String folder) {
    return new BackgroundWork<>(
        _ -> {
          StoredRun run = StoredRun.open(Path.of(folder));
          BadInputException.require(
              run.hasSamples(),
              folder + ": this run's samples are not here; repeat it with --save-samples");
          return run.sampleFiles().stream().map(Path::toString).toArray(String[]::new);
        });
  }

  /** Draws the run that the folder holds now, and no later one. */
  private static Drawing stored(Path folder) {
    Map<String, Object> facts = StoredRun.open(folder).facts();
    return (_, asked) -> {
      BadInputException.require(
          StoredRun.open(folder).facts().equals(facts),
          folder + " now holds another run than this table's; repeat the call that made the table");
      return Report.page(folder, TITLE, asked);
    };
  }

  /** A drawing holds its model, and so a loop that collects tables must not fill the heap. */
  private static Drawing whileMemoryLasts(Drawing drawing) {
    var kept = new SoftReference<>(drawing);
    return (scratch, asked) -> {
      Drawing still = kept.get();
      if (still == null) {
        throw new BadInputException(
            "this table's run has given way to others in memory; repeat the call that made it");
      }
      return still.apply(scratch, asked);
    };
  }
}
