package org.potentia.cli;

import java.io.IOException;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.potentia.internal.report.TerminalMap;
import org.potentia.internal.table.AlignedText;
import org.potentia.model.Model;
import org.potentia.table.Table;
import org.potentia.table.TableFormat;

/** Prints a table of estimates: whole, unless it is too long or too wide for a terminal. */
final class ResultPrinter {
  private static final int MAX_ROWS = 60;
  private static final int EXTREMES = 5;

  /**
   * How a kind of table is shortened.
   *
   * @param estimate the column that ranks its rows, whose interval is from low to high
   * @param shown the columns that follow those of the place and the job; none for all
   */
  private record Headline(String estimate, String low, String high, List<String> shown) {}

  private static final List<Headline> HEADLINES =
      List.of(
          new Headline("power", "power_low", "power_high", List.of()),
          new Headline(
              "choice_probability",
              "choice_probability_low",
              "choice_probability_high",
              List.of(
                  "choice_probability",
                  "choice_probability_se",
                  "optimality_probability",
                  "next_power")),
          new Headline(
              "reach",
              "reach_low",
              "reach_high",
              List.of("reach", "reach_low", "reach_high", "occupancy", "long_run")),
          new Headline(
              "impact",
              "impact_low",
              "impact_high",
              List.of("impact", "impact_low", "impact_high", "loss", "baseline")),
          new Headline("occupancy", "occupancy_low", "occupancy_high", List.of()),
          new Headline(
              "optimality_probability",
              "low",
              "high",
              List.of("optimality_probability", "low", "high", "next_power", "next_power_se")),
          new Headline(
              "power_h",
              "power_h_low",
              "power_h_high",
              List.of("power_h", "power_h_se", "power_a", "power_a_se")));

  /** The columns that tell a table's jobs apart. Each job is summarised by itself. */
  static final List<String> JOB_COLUMNS = List.of("gamma", "correlation");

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
    if (terminal && output.format() == TableFormat.TABLE) {
      for (Headline headline : HEADLINES) {
        if (table.columns().containsAll(List.of(headline.estimate, headline.low, headline.high))) {
          shorten(table, headline);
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
      output.unfiltered().print(TerminalMap.of(table, model, palette));
    }
  }

  private void shorten(Table table, Headline headline) throws IOException {
    List<String> columns =
        headline.shown.isEmpty()
            ? table.columns()
            : present(table, placeColumns(table), JOB_COLUMNS, headline.shown);
    boolean isLong = table.rows().size() > MAX_ROWS;
    output.print((isLong ? extremes(table, headline) : table).select(columns));
    if (isLong || columns.size() < table.columns().size()) {
      output.out().println();
      if (isLong) {
        summarise(table, headline);
      }
      output
          .out()
          .println("For the whole table, add --format csv or --out DIR, or redirect the output.");
    }
  }

  /** Each job's highest and lowest rows. */
  private static Table extremes(Table table, Headline headline) {
    List<List<@Nullable Object>> shown = new ArrayList<>();
    for (Table job : table.runs(present(table, JOB_COLUMNS))) {
      List<Integer> ranked = job.ranked(headline.estimate);
      for (int rank = 0; rank < ranked.size(); rank++) {
        if (rank < EXTREMES || rank >= ranked.size() - EXTREMES) {
          shown.add(job.rows().get(ranked.get(rank)));
        } else if (rank == EXTREMES) {
          List<@Nullable Object> gap = Table.row(new Object[table.columns().size()]);
          gap.set(0, "...");
          shown.add(gap);
        }
      }
    }
    return new Table(table.columns(), shown);
  }

  private void summarise(Table table, Headline headline) {
    double[] low = table.numbers(headline.low);
    double[] high = table.numbers(headline.high);
    double widest = 0;
    int widestRow = 0;
    for (int row = 0; row < low.length; row++) {
      if (high[row] - low[row] > widest) {
        widest = high[row] - low[row];
        widestRow = row;
      }
    }
    String widestPlace = AlignedText.printable(identify(table, widestRow));
    output
        .out()
        .format(Locale.ROOT, "The highest and lowest of %,d rows. ", low.length)
        .format(
            "Widest 95%% interval: ±%s,%nat %s.%n",
            AlignedText.rounded(widest / 2, RoundingMode.CEILING), widestPlace);
  }

  /** The columns that tell a job's rows apart. */
  private static List<String> placeColumns(Table table) {
    return table.columns().stream().takeWhile(column -> !JOB_COLUMNS.contains(column)).toList();
  }

  @SafeVarargs
  private static List<String> present(Table table, List<String>... columns) {
    List<String> present = new ArrayList<>();
    for (List<String> some : columns) {
      some.stream().filter(table.columns()::contains).forEach(present::add);
    }
    return present;
  }

  /** Such as {@code state (0, 1), action up, gamma 0.9}. */
  private static String identify(Table table, int row) {
    return present(table, placeColumns(table), JOB_COLUMNS).stream()
        .map(column -> column + " " + table.cell(row, column))
        .collect(Collectors.joining(", "));
  }
}
