package org.potentia.internal.report;

import java.util.Arrays;
import java.util.IntSummaryStatistics;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.potentia.internal.report.chart.Cells;
import org.potentia.internal.report.chart.Chart;
import org.potentia.internal.report.chart.Labels;

/** Cuts a large map of occupancy to where play goes, which could otherwise be a speck on it. */
final class Cropping {
  /** A cell with less than this share of the highest has the colour of zero. */
  private static final double VISIBLE = 1.0 / 500;

  /** A part starts and ends at a multiple of this, so that its axes have round numbers. */
  private static final int STEP = 10;

  private Cropping() {}

  /** The map of the whole result, or of a part that is at most half as long. */
  static Chart draw(Result result, PlottedColumn measure, Function<Result, Chart> map) {
    Floor floor = result.floor().orElseThrow();
    // A thing can move out of any part.
    if (!measure.is(PlottedColumn.Trait.SUMMED)
        || !floor.isComplete()
        || !MapSheet.tokens(result.rows()).isEmpty()) {
      return map.apply(result);
    }
    double[] sizes = Arrays.stream(result.numbers(measure.column())).map(Math::abs).toArray();
    double least = VISIBLE * Arrays.stream(sizes).max().orElse(0);
    int[] visible =
        IntStream.range(0, sizes.length)
            .filter(row -> !(sizes[row] < least))
            .map(floor::cell)
            .toArray();
    Cells whole = floor.cells();
    Cells part = around(visible, whole);
    if (2 * part.longestSide() > whole.longestSide()) {
      return map.apply(result);
    }
    Floor cropped = floor.cropped(part);
    double outside =
        IntStream.range(0, sizes.length)
            .filter(row -> cropped.cell(row) == Floor.NOWHERE)
            .mapToDouble(row -> sizes[row])
            .sum();
    return map.apply(
            result
                .withRows(result.rows().on(cropped))
                .where(row -> cropped.cell(row) != Floor.NOWHERE))
        .note(
            "Shown is a part of the "
                + whole.height()
                + " × "
                + whole.width()
                + " map. The estimates in the rest sum to "
                + Labels.digits(outside, 2)
                + ".");
  }

  private static Cells around(int[] cells, Cells whole) {
    IntSummaryStatistics rows =
        Arrays.stream(cells).map(cell -> cell / whole.width()).summaryStatistics();
    IntSummaryStatistics columns =
        Arrays.stream(cells).map(cell -> cell % whole.width()).summaryStatistics();
    int top = rows.getMin() / STEP * STEP;
    int left = columns.getMin() / STEP * STEP;
    int bottom = Math.min(whole.height(), (rows.getMax() / STEP + 1) * STEP);
    int right = Math.min(whole.width(), (columns.getMax() / STEP + 1) * STEP);
    return new Cells(bottom - top, right - left, false, top, left);
  }
}
