package org.potentia.internal.report;

import static org.potentia.internal.table.AlignedText.rounded;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.objects.Object2IntMap;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.potentia.internal.model.Numbering;
import org.potentia.internal.report.chart.Estimates;
import org.potentia.internal.report.chart.Labels;
import org.potentia.internal.report.chart.Plot;
import org.potentia.internal.table.AlignedText;
import org.potentia.internal.table.ColumnRows;
import org.potentia.model.Variable;
import org.potentia.table.Table;

/**
 * One job's rows, or some that follow from them: the results at a single position of the sliders.
 *
 * @param subtitle names the model and the settings
 * @param setting the value of each setting that varies in the run
 */
record Result(Table table, Rows rows, Subtitle subtitle, Map<String, String> setting) {
  static final String UNDECIDED = "undecided";

  /** The column that counts the states of a group. */
  static final String STATES = "states";

  int size() {
    return rows.size();
  }

  Optional<Floor> floor() {
    return rows.floor();
  }

  boolean has(PlottedColumn measure) {
    return measure.isIn(table);
  }

  /**
   * The most samples in which an action is undecided. Tables from release 0.1.0 do not tell, and a
   * pair's column of that name is not about actions.
   */
  static long mostUndecided(Table table) {
    return table.columns().contains(UNDECIDED) && Rows.isFilled(table, "action")
        ? (long) Arrays.stream(table.numbers(UNDECIDED)).filter(count -> count > 0).max().orElse(0)
        : 0;
  }

  /** A column by row, with NaN where it is empty. */
  double[] numbers(String column) {
    return table.numbers(column);
  }

  Estimates estimates(PlottedColumn measure) {
    double[] values = numbers(measure.column());
    double[] lows = numbers(measure.low());
    double[] highs = numbers(measure.high());
    boolean summed = measure.is(PlottedColumn.Trait.SUMMED);
    return Rows.isFilled(table, STATES)
        ? new Estimates(values, lows, highs, numbers(STATES), rows.absorbing(), summed)
        : new Estimates(values, lows, highs, rows.absorbing(), summed);
  }

  double[] halfWidths(PlottedColumn measure) {
    double[] low = numbers(measure.low());
    double[] high = numbers(measure.high());
    Arrays.setAll(high, row -> (high[row] - low[row]) / 2);
    return high;
  }

  Result withRows(Rows others) {
    return new Result(table, others, subtitle, setting);
  }

  /** The rows that pass a test. */
  Result where(IntPredicate test) {
    var kept = new IntArrayList();
    for (int row = 0, size = size(); row < size; row++) {
      if (test.test(row)) {
        kept.add(row);
      }
    }
    return select(kept.toIntArray());
  }

  private Result select(int[] kept) {
    return new Result(
        new Table(table.columns(), ColumnRows.select(table.rows(), kept)),
        rows.select(kept),
        subtitle,
        setting);
  }

  /** The rows at which a variable has one of its values, as if that were a setting. */
  Result at(Variable variable, String value) {
    int index = variable.values().indexOf(value);
    Result slice = where(row -> variable.index(row) == index);
    var more = new LinkedHashMap<>(setting);
    more.put(variable.name(), value);
    Rows kept = rows.mapped().equals(variable.name()) ? slice.rows.placed() : slice.rows;
    return new Result(slice.table, kept, subtitle.withVariable(variable.name(), value), more);
  }

  /** A row for each of a variable's values, as {@link Estimates#grouped} has them. */
  Result by(Variable variable, PlottedColumn measure) {
    Estimates groups = estimates(measure).grouped(variable.values().size(), variable::index);
    int[] members = new int[groups.size()];
    IntStream.range(0, size()).forEach(row -> members[variable.index(row)] = row);
    Rows named =
        rows.select(members).namedBy(List.of(variable.name())).withAbsorbing(groups::isAbsorbing);
    return withEstimates(measure, groups, named)
        .where(group -> !variable.values().get(group).isEmpty());
  }

  /**
   * With one variable in place of several that are interchangeable, such as boxes. A row is
   * repeated for each value that one of them has in it.
   */
  Result pooling(List<Variable> alike, String name) {
    var values = new Numbering();
    var repeated = new IntArrayList();
    var indices = new IntArrayList();
    int[][] numbers =
        alike.stream()
            .map(variable -> variable.values().stream().mapToInt(values::number).toArray())
            .toArray(int[][]::new);
    int[] lastRow = new int[values.names().size()];
    Arrays.fill(lastRow, -1);
    for (int row = 0; row < size(); row++) {
      for (int v = 0; v < numbers.length; v++) {
        int number = numbers[v][alike.get(v).index(row)];
        if (lastRow[number] != row) {
          lastRow[number] = row;
          repeated.add(row);
          indices.add(number);
        }
      }
    }
    Result longer = select(repeated.toIntArray());
    return longer.withRows(
        longer.rows.withOnly(Variable.of(name, values.names(), indices.toIntArray())));
  }

  /** Other rows, with this measure's columns alone. */
  Result withEstimates(PlottedColumn measure, Estimates estimates, Rows named) {
    var made =
        new Table(
            List.of(measure.column(), measure.low(), measure.high(), STATES), estimates.asRows());
    return new Result(made, named, subtitle, setting);
  }

  /** What the row is about: a state, or an action in one. */
  String name(int row) {
    return rows.name(row);
  }

  /** Each row by its name. */
  Object2IntMap<String> places() {
    var places = new Object2IntOpenHashMap<String>(size());
    IntStream.range(0, size()).forEach(row -> places.put(name(row), row));
    return places;
  }

  /** The name on an axis. Each part is cut to fit, so that a long one hides no other. */
  String label(int row) {
    return Labels.line(rows.states().get(row)).stripTrailing()
        + rows.actions().map(action -> ":" + Labels.name(action.value(row))).orElse(" ");
  }

  /** The row's estimate and interval, for a place on an axis. */
  Plot.Span span(PlottedColumn measure, int row, double place, String heading) {
    return new Plot.Span(
        place,
        table.number(row, measure.column()),
        table.number(row, measure.low()),
        table.number(row, measure.high()),
        heading + "\n" + reading(measure, row));
  }

  /** The row's estimate and interval in words. */
  String reading(PlottedColumn measure, int row) {
    double low = table.number(row, measure.low());
    double states = table.columns().contains(STATES) ? table.number(row, STATES) : 1;
    return measure.title()
        + ": "
        + rounded(table.number(row, measure.column()))
        + (Double.isNaN(low)
            ? ""
            : " ("
                + measure.confidence()
                + ": "
                + AlignedText.interval(low, table.number(row, measure.high()))
                + ")")
        + (states > 1
            ? "\n"
                + (measure.is(PlottedColumn.Trait.SUMMED) ? "sum" : "mean")
                + " over "
                + Labels.counted((long) states, "state")
            : "")
        + (rows.absorbing().get(row) ? "\nabsorbing" : "");
  }
}
