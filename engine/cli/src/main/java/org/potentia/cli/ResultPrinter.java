package org.potentia.cli;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.potentia.model.Model;
import org.potentia.report.TerminalMap;
import org.potentia.table.AlignedText;
import org.potentia.table.Table;
import org.potentia.table.TableFormat;

/** Prints a table of estimates: whole, unless it would scroll off a terminal. */
final class ResultPrinter {
  private static final int MOST_ROWS = 60;
  private static final int EXTREMES = 5;

  /** The column by which each kind of table is summarised, and those of its interval. */
  private record Headline(String estimate, String low, String high) {}

  private static final List<Headline> HEADLINES =
      List.of(
          new Headline("power", "power_low", "power_high"),
          new Headline("optimality_probability", "low", "high"),
          new Headline("power_h", "power_h_low", "power_h_high"));

  /** The columns that tell a table's jobs apart. Each job is summarised by itself. */
  private static final List<String> JOB_COLUMNS = List.of("gamma", "correlation");

  /** The columns that tell a job's rows apart. */
  private static final List<String> PLACE_COLUMNS =
      List.of("state", "action", "state_h", "state_a");

  private final Output output;
  private final boolean terminal;

  ResultPrinter(Output output) {
    this(output, Terminal.showsOutput());
  }

  ResultPrinter(Output output, boolean terminal) {
    this.output = output;
    this.terminal = terminal;
  }

  void print(Table table) throws IOException {
    if (terminal && output.format() == TableFormat.TABLE && table.rows().size() > MOST_ROWS) {
      for (Headline headline : HEADLINES) {
        if (table.columns().containsAll(List.of(headline.estimate, headline.low, headline.high))) {
          summarise(table, headline);
          return;
        }
      }
    }
    output.print(table);
  }

  /** On a terminal, draws POWER as a heat map if the states are cells. */
  void drawMap(Table table, Model model) {
    if (terminal && output.format() == TableFormat.TABLE) {
      var palette = TerminalMap.Palette.of(System.getenv());
      output.out().print(TerminalMap.of(table, Optional.ofNullable(model.grid()), palette));
    }
  }

  private void summarise(Table table, Headline headline) throws IOException {
    Map<List<Double>, List<Integer>> rowsByJob = new LinkedHashMap<>();
    List<String> jobColumns = present(JOB_COLUMNS, table);
    double[] estimates = new double[table.rows().size()];
    double widest = 0;
    int widestRow = 0;
    for (int row = 0; row < estimates.length; row++) {
      rowsByJob.computeIfAbsent(numbers(table, row, jobColumns), _ -> new ArrayList<>()).add(row);
      estimates[row] = table.number(row, headline.estimate);
      double width = table.number(row, headline.high) - table.number(row, headline.low);
      if (width > widest) {
        widest = width;
        widestRow = row;
      }
    }
    List<List<@Nullable Object>> shown = new ArrayList<>();
    for (List<Integer> rows : rowsByJob.values()) {
      rows.sort(Comparator.comparingDouble(row -> -estimates[row]));
      for (int rank = 0; rank < rows.size(); rank++) {
        if (rank < EXTREMES || rank >= rows.size() - EXTREMES) {
          shown.add(table.rows().get(rows.get(rank)));
        } else if (rank == EXTREMES) {
          List<@Nullable Object> gap = Table.row(new Object[table.columns().size()]);
          gap.set(0, "...");
          shown.add(gap);
        }
      }
    }
    output.print(new Table(table.columns(), shown));
    output
        .out()
        .format(
            Locale.ROOT,
            "%nThe highest and lowest of %,d rows. Widest 95%% interval: ±%s, at %s.%n"
                + "For every row, add --format csv or --out DIR, or redirect the output.%n",
            estimates.length,
            AlignedText.rounded(widest / 2),
            AlignedText.printable(identify(table, widestRow)));
  }

  private static List<String> present(List<String> columns, Table table) {
    return columns.stream().filter(table.columns()::contains).toList();
  }

  private static List<Double> numbers(Table table, int row, List<String> columns) {
    return columns.stream().map(column -> table.number(row, column)).toList();
  }

  /** Such as {@code state (0, 1), action up, gamma 0.9}. */
  private static String identify(Table table, int row) {
    return Stream.of(PLACE_COLUMNS, JOB_COLUMNS)
        .flatMap(columns -> present(columns, table).stream())
        .map(column -> column + " " + table.cell(row, column))
        .collect(Collectors.joining(", "));
  }
}
