package org.potentia.sweep;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;
import org.potentia.internal.estimate.ReachCrossings;
import org.potentia.internal.run.FinishedJob;
import org.potentia.internal.run.RateLimit;
import org.potentia.internal.run.Runner;
import org.potentia.internal.store.JobRecord;
import org.potentia.internal.store.RunFacts;
import org.potentia.internal.store.RunFolder;
import org.potentia.internal.store.RunFolder.Displace;
import org.potentia.internal.store.SafeFiles;
import org.potentia.internal.table.CsvText;
import org.potentia.internal.table.JsonText;
import org.potentia.internal.table.LazyList;
import org.potentia.store.StoredRun;
import org.potentia.table.Table;
import org.potentia.table.TableFormat;

/** Collects jobs as they finish, and publishes them in order as results.csv and run.json. */
final class SweepResults implements Closeable {
  private static final String COMMAND = "sweep";
  private static final String TABLE = "results.csv";
  private static final String IDENTITY = "sweep_id";
  private static final String COMPLETE = "complete";

  /** Smaller tables are formatted in memory, so that threads need not take turns at it. */
  private static final int MAX_BUFFERED_ROWS = 100_000;

  private final RunFolder folder;

  /** What an earlier run of a sweep published in the folder. */
  private final Optional<StoredRun> earlier;

  private final Combinations combinations;
  private final SweepColumns layout;
  private final List<String> columns;
  private final List<String> labelColumns;
  private final String identity;
  private final Runner runner;
  private final Consumer<String> notes;
  private final Spool rows;
  private final Spool records;
  private final Set<String> models = ConcurrentHashMap.newKeySet();

  /** Rewriting a large table takes at most a fiftieth of one thread's time. */
  private final RateLimit pace = new RateLimit(Duration.ZERO, Duration.ofSeconds(2), 50);

  private final BitSet finished = new BitSet();
  private final Set<String> solvers = new TreeSet<>();
  private final Set<String> kernels = new TreeSet<>();
  private long mostSamples;
  private int published = -1;

  /**
   * @param layout with every job added
   * @param identity the same for sweeps that give the same table
   */
  SweepResults(
      RunFolder folder,
      Combinations combinations,
      SweepColumns layout,
      String identity,
      Runner runner,
      Consumer<String> notes)
      throws IOException {
    earlier = folder.stored().filter(run -> run.command().equals(COMMAND));
    folder.claim(List.of(folder.root().resolve(TABLE)));
    folder.claimResults(earlier.isPresent());
    this.folder = folder;
    this.combinations = combinations;
    this.identity = identity;
    this.runner = runner;
    this.notes = notes;
    this.layout = layout;
    labelColumns = layout.labels();
    columns = layout.all();
    rows = new Spool(folder.scratch(), folder.root().resolve(TABLE), combinations.size());
    records = new Spool(folder.scratch(), folder.root().resolve("run.json"), combinations.size());
  }

  /** Called from any thread. */
  void add(int job, FinishedJob outcome) throws IOException {
    Map<String, Object> labels = combinations.labels(job);
    labels.keySet().retainAll(labelColumns);
    Table table = labelled(outcome, labels);
    JobRecord record = outcome.record(labels);
    if (models.add(record.modelId())) {
      folder.writeModel(String.valueOf(labels.get(SweepFile.MODEL)), outcome.task().subject());
    }
    SafeFiles.Content csv = SafeFiles.text(out -> CsvText.writeRows(table, out));
    if (table.rows().size() <= MAX_BUFFERED_ROWS) {
      rows.put(job, csv.bytes());
    } else {
      rows.put(job, csv);
    }
    records.put(job, JsonText.line(record.toJson()).text().getBytes(UTF_8));
    synchronized (this) {
      finished.set(job);
      solvers.add(String.valueOf(record.method().get("solver")));
      kernels.add(String.valueOf(record.method().get("kernel")));
      mostSamples = Math.max(mostSamples, record.samples());
    }
  }

  /** A job's table in the sweep's columns. Those that only other jobs have are empty. */
  private Table labelled(FinishedJob outcome, Map<String, Object> labels) {
    Table table = outcome.table();
    List<String> own = layout.inSweep(outcome.task().header(table)).columns();
    int[] sources = columns.stream().mapToInt(own::indexOf).toArray();
    Object[] start = columns.stream().map(labels::get).toArray();
    return Table.lazy(
        columns,
        table.rows().size(),
        index -> {
          List<@Nullable Object> cells = table.rows().get(index);
          List<@Nullable Object> row = Table.row(start.clone());
          for (int column = labelColumns.size(); column < sources.length; column++) {
            row.set(column, sources[column] < 0 ? null : cells.get(sources[column]));
          }
          return row;
        });
  }

  /** Whether the folder has this sweep's whole table already. */
  boolean arePublished() {
    return earlier
        .filter(run -> isOfThisSweep(run) && Objects.equals(run.facts().get(COMPLETE), true))
        .filter(StoredRun::isCurrent)
        .filter(StoredRun::isIntact)
        .isPresent();
  }

  /** Notes where an event's reach passes one half, among jobs that differ in the discount alone. */
  void noteCrossings() {
    var keys = new ArrayList<>(combinations.labels(0).keySet());
    if (!keys.remove("gamma") || !columns.contains("reach")) {
      return;
    }
    keys.remove("event");
    Table table = StoredRun.open(folder.root()).table();
    Map<String, List<List<@Nullable Object>>> curves = new LinkedHashMap<>();
    for (Table run : table.runs(keys)) {
      String name = keys.stream().map(key -> key + " " + run.cell(0, key)).collect(joining(", "));
      curves.computeIfAbsent(name, _ -> new ArrayList<>()).addAll(run.rows());
    }
    curves.forEach(
        (name, rows) ->
            ReachCrossings.notes(new Table(table.columns(), rows))
                .forEach(note -> notes.accept(name + ": " + note)));
  }

  void publishWhenDue() throws IOException {
    if (finishedJobs().cardinality() > published) {
      pace.whenDue(this::publish);
    }
  }

  /** Publishes, unless this run has not yet caught up with the table that an earlier one left. */
  void refresh() throws IOException {
    if (published >= 0) {
      publish();
    }
  }

  void publish() throws IOException {

    int[] jobs = finishedJobs().stream().toArray();
    // No row may outlast its checkpoint, or a resumed sweep would withdraw it.
    runner.flush();
    folder
        .writeResults(
            COMMAND,
            TABLE,
            out -> {
              SafeFiles.text(text -> TableFormat.CSV.write(new Table(columns, List.of()), text))
                  .writeTo(out);
              for (int job : jobs) {
                rows.copy(job, out);
              }
            },
            facts(jobs),
            displace())
        .ifPresent(
            kept ->
                notes.accept(
                    (displace() == Displace.ALL
                            ? "the sweep, a model or a method has changed; the earlier results are in "
                            : "the report of the earlier table is in ")
                        + kept));
    published = jobs.length;
  }

  private synchronized BitSet finishedJobs() {
    return (BitSet) finished.clone();
  }

  private Displace displace() {
    if (published >= 0) {
      return Displace.NOTHING;
    }
    return earlier
        .filter(this::isOfThisSweep)
        .map(run -> run.isCurrent() ? Displace.NOTHING : Displace.REPORT)
        .orElse(Displace.ALL);
  }

  private boolean isOfThisSweep(StoredRun run) {
    return identity.equals(run.facts().get(IDENTITY));
  }

  private Map<String, Object> facts(int[] jobs) {
    var facts = new LinkedHashMap<String, Object>();
    facts.put(IDENTITY, identity);
    facts.put("settings", combinations.settings());
    synchronized (this) {
      facts.put("solver", JobRecord.oneOrAll(solvers));
      facts.put("kernel", JobRecord.oneOrAll(kernels));
      facts.put("samples", mostSamples);
    }
    facts.put("seconds", runner.seconds());
    if (!layout.texts().isEmpty()) {
      facts.put(RunFacts.TEXT_COLUMNS, layout.texts());
    }
    facts.put(COMPLETE, jobs.length == combinations.size());
    facts.put("failures", runner.status().failures());
    facts.put("jobs", new LazyList<>(jobs.length, index -> record(jobs[index])));
    return facts;
  }

  private JsonText.Line record(int job) {
    SafeFiles.Content text = out -> records.copy(job, out);
    return new JsonText.Line(new String(Uncheck.get(text::bytes), UTF_8));
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(rows, records);
  }
}
