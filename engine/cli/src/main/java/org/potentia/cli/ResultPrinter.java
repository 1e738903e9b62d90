package org.potentia.cli;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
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
    Map<Double, List<Integer>> rowsByGamma = new LinkedHashMap<>();
    double[] estimates = new double[table.rows().size()];
    double widest = 0;
    int widestRow = 0;
    for (int row = 0; row < estimates.length; row++) {
      rowsByGamma.computeIfAbsent(table.number(row, "gamma"), _ -> new ArrayList<>()).add(row);
      estimates[row] = table.number(row, headline.estimate);
      double width = table.number(row, headline.high) - table.number(row, headline.low);
      if (width > widest) {
        widest = width;
        widestRow = row;
      }
    }
    List<List<@Nullable Object>> shown = new ArrayList<>();
    for (List<Integer> rows : rowsByGamma.values()) {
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
            AlignedText.printable(String.valueOf(table.rows().get(widestRow).getFirst())));
  }
}
