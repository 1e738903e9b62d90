package org.potentia.internal.python;

import java.io.IOException;
import java.io.OutputStreamWriter;
import java.lang.ref.SoftReference;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import org.apache.commons.io.file.PathUtils;
import org.apache.commons.io.function.IOFunction;
import org.jspecify.annotations.Nullable;
import org.potentia.Power;
import org.potentia.internal.report.Replay;
import org.potentia.internal.run.Arguments;
import org.potentia.internal.run.Option;
import org.potentia.internal.run.OptionTable;
import org.potentia.internal.run.Subcommand;
import org.potentia.internal.table.JsonText;
import org.potentia.model.BadInputException;
import org.potentia.model.Model;
import org.potentia.report.Report;
import org.potentia.rollout.Rollout;
import org.potentia.store.Permission;
import org.potentia.store.StoredRun;
import org.potentia.sweep.Sweep;
import org.potentia.table.Table;

/** A method for each function of the Python package. */
public final class Binding {
  private static final String TITLE = "Potentia";

  /** Makes a page of figures, given the report's options. */
  public interface Drawing extends IOFunction<Map<String, ?>, String> {}

  /** A model, with its name and the options that it was read with, which figures state. */
  public record Source(Power power, String name, Map<String, Object> reading) {
    public Source(Model model) {
      this(Power.of(model), "model", Map.of());
    }

    private Map<String, Object> settings(List<Option<?, ?>> taken, Map<String, ?> options) {
      var settings = new LinkedHashMap<>(reading);
      settings.put("model", name);
      settings.putAll(new Arguments(taken, options).describe());
      return settings;
    }
  }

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

  public static BackgroundWork<Source> read(String name, Map<String, ?> options) {
    return new BackgroundWork<>(
        _ ->
            new Source(
                Power.of(name, options),
                name,
                new Arguments(OptionTable.MODEL, options).describe()));
  }

  public static BackgroundWork<Result> estimate(Source source, Map<String, ?> options) {
    return run(source, Subcommand.ESTIMATE, Power::estimate, options);
  }

  public static BackgroundWork<Result> pair(Source source, Map<String, ?> options) {
    return run(source, Subcommand.PAIR, Power::pair, options);
  }

  public static BackgroundWork<Result> compare(Source source, Map<String, ?> options) {
    return run(source, Subcommand.COMPARE, Power::compare, options);
  }

  private static BackgroundWork<Result> run(
      Source source,
      Subcommand command,
      BiFunction<Power, Map<String, ?>, Table> method,
      Map<String, ?> options) {
    return new BackgroundWork<>(
        watcher -> {
          Table table = method.apply(source.power.withMonitor(watcher), options);
          // Only the user's folder has saved samples, which have figures of their own.
          if (options.get("out") instanceof String out) {
            return new Result(table, stored(Path.of(out)));
          }
          Model model = source.power.model();
          Map<String, Object> settings = source.settings(command.options(), options);
          return new Result(
              table, whileMemoryLasts(asked -> Report.page(table, model, settings, TITLE, asked)));
        });
  }

  /** Its drawing is the animation. */
  public static BackgroundWork<Result> rollout(Source source, Map<String, ?> options) {
    return new BackgroundWork<>(
        watcher -> {
          Rollout rollout = source.power.withMonitor(watcher).rollout(options);
          Map<String, Object> settings = source.settings(OptionTable.ANY_ROLLOUT, options);
          return new Result(
              rollout.table(),
              whileMemoryLasts(
                  asked -> {
                    BadInputException.require(
                        asked.isEmpty(), "a rollout's animation takes no options; drop them");
                    return animation(rollout, source.name, settings);
                  }));
        });
  }

  private static String animation(Rollout rollout, String name, Map<String, ?> settings)
      throws IOException {
    Path scratch = Files.createTempDirectory("potentia");
    try {
      Path page = scratch.resolve("rollout.html");
      Replay.check(page, rollout.steps(), Permission.NONE);
      new Replay(rollout, name, settings).write(page);
      return Files.readString(page);
    } finally {
      PathUtils.deleteDirectory(scratch);
    }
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

  public static BackgroundWork<String> page(Drawing drawing, Map<String, ?> options) {
    return new BackgroundWork<>(_ -> drawing.apply(options));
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
    return asked -> {
      BadInputException.require(
          StoredRun.open(folder).facts().equals(facts),
          folder + " now holds another run than this table's; repeat the call that made the table");
      return Report.page(folder, TITLE, asked);
    };
  }

  /** A drawing holds its model, and so a loop that collects tables must not fill the heap. */
  private static Drawing whileMemoryLasts(Drawing drawing) {
    var kept = new SoftReference<>(drawing);
    return asked -> {
      Drawing still = kept.get();
      if (still == null) {
        throw new BadInputException(
            "this table's run has given way to others in memory; repeat the call that made it");
      }
      return still.apply(asked);
    };
  }
}
