package org.potentia.cli;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.potentia.estimate.Recipe;
import org.potentia.estimate.Settings;
import org.potentia.model.Model;
import org.potentia.table.Table;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "pair",
    description =
        "Estimates POWER for two agents: H plans against A's seed policy, and A against H. MODEL is"
            + " a joint model, or one agent's, such as a grid, in which both then move.",
    footer = "%nExample: potentia pair grid:3x3 --gamma 0.6 --correlation 0,0.5,1")
final class PairCommand extends EstimatingCommand {
  @Mixin private final PairOptions pair = new PairOptions();

  @Override
  List<Recipe> recipes(Model subject, List<Settings> settings) {
    return List.copyOf(pair.recipes(settings));
  }

  @Override
  void print(Table table) throws IOException {
    super.print(table);
    output.out().flush();
    int states = table.rows().size() / (options.settings().size() * pair.correlationCount());
    for (int row = 0; row < table.rows().size(); row += states) {
      output.note(summary(table, row));
    }
  }

  /** What holds for all the rows of one discount and correlation. */
  private static String summary(Table table, int row) {
    List<String> parts = new ArrayList<>();
    parts.add(
        table.cell(row, "alignment") == null
            ? "no alignment, since an agent's POWER is the same in all states"
            : "alignment %s (95%% interval %s to %s)"
                .formatted(
                    rounded(table, row, "alignment"),
                    rounded(table, row, "alignment_low"),
                    rounded(table, row, "alignment_high")));
    if (table.cell(row, "settled") instanceof Double share) {
      long samples = (long) table.number(row, "samples");
      parts.add(
          String.format(
              Locale.ROOT,
              "best responses settled in %,d of %,d samples",
              Math.round(share * (double) samples),
              samples));
    }
    if (table.number(row, "undecided") > 0) {
      parts.add(table.cell(row, "undecided") + " samples had a tie too close for doubles to call");
    }
    return "gamma %s, correlation %s: %s"
        .formatted(
            table.cell(row, "gamma"), table.cell(row, "correlation"), String.join("; ", parts));
  }

  private static String rounded(Table table, int row, String column) {
    return String.format(Locale.ROOT, "%.3f", table.number(row, column));
  }
}
