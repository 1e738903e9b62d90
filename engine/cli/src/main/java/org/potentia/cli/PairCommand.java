package org.potentia.cli;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Locale;
import java.util.Map;
import org.potentia.Power;
import org.potentia.internal.run.OptionTable;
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
  @Mixin private final TableOptions pair = new TableOptions(OptionTable.PAIR);

  PairCommand() {
    super(OptionTable.NOT_FOR_PAIR);
  }

  @Override
  Table run(Power power, Map<String, Object> options) {
    options.putAll(pair.values());
    return power.pair(options);
  }

  @Override
  void comment(Table table) {
    output.out().flush();
    table.runs(ResultPrinter.JOB_COLUMNS).forEach(this::summarise);
  }

  /** Notes what holds for all the rows of one discount and correlation. */
  private void summarise(Table job) {
    String about =
        "gamma %s, correlation %s: ".formatted(job.cell(0, "gamma"), job.cell(0, "correlation"));
    output.note(
        about
            + (job.cell(0, "alignment") == null
                ? "no alignment: states differ by less than the error"
                : "alignment %s (95%%: %s to %s)"
                    .formatted(
                        rounded(job, "alignment", RoundingMode.HALF_UP),
                        rounded(job, "alignment_low", RoundingMode.FLOOR),
                        rounded(job, "alignment_high", RoundingMode.CEILING))));
    if (job.cell(0, "settled") instanceof Double share) {
      output.note(about + "settled in " + ofAll(job, share * job.number(0, "samples")));
    }
    if (job.number(0, "undecided") > 0) {
      output.note(about + "undecided in " + ofAll(job, job.number(0, "undecided")));
    }
  }

  private static String ofAll(Table job, double samples) {
    return String.format(Locale.ROOT, "%,.0f of %,.0f samples", samples, job.number(0, "samples"));
  }

  private static String rounded(Table job, String column, RoundingMode mode) {
    return BigDecimal.valueOf(job.number(0, column)).setScale(3, mode).toString();
  }
}
