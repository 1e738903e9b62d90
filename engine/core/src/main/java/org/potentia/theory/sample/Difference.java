package org.potentia.theory.sample;

import java.util.List;
import org.potentia.estimate.Interval;
import org.potentia.internal.estimate.ResultRows;
import org.potentia.table.Table;

/**
 * Two sides' means on the same reward samples, with 95% intervals that include the solver's error.
 *
 * @param first the first side's
 * @param second the second's
 * @param difference the first less the second, paired by sample
 * @param errorBound the most that solving adds to the error of the difference
 * @param samples how many
 * @param undecided in how many it stayed open whether a side is optimal
 */
public record Difference(
    Interval first,
    Interval second,
    Interval difference,
    double errorBound,
    long samples,
    long undecided) {
  public Table table() {
    return new Table(
        List.of(
            "first",
            "second",
            "difference",
            "difference_se",
            "low",
            "high",
            "error_bound",
            "samples",
            "undecided"),
        List.of(
            Table.row(
                first.mean(),
                second.mean(),
                difference.mean(),
                ResultRows.cell(difference.standardError()),
                ResultRows.cell(difference.low()),
                ResultRows.cell(difference.high()),
                errorBound,
                samples,
                undecided)));
  }
}
