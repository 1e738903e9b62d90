package org.potentia.internal.estimate;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.potentia.estimate.Interval;
import org.potentia.table.Table;

/** The columns of the result tables, which users script against. */
public final class ResultRows {
  private static final List<String> STATE_COLUMNS =
      columns("state,gamma,power,power_se,power_low,power_high,value,value_se,error_bound,samples");

  public static final List<String> ACTION_COLUMNS =
      columns(
          "state,action,gamma,optimality_probability,optimality_probability_se,low,high,"
              + "next_power,next_power_se,samples,next_power_error_bound,undecided");

  private ResultRows() {}

  /** The columns of the states table, with a job's own before the value's interval. */
  public static List<String> stateColumns(List<String> own) {
    return Stream.of(STATE_COLUMNS, own, columns("value_low,value_high"))
        .flatMap(List::stream)
        .toList();
  }

  /**
   * A row of the states table, from the normalised value (1-γ)V.
   *
   * @param own the numbers in the job's own {@linkplain #stateColumns columns}
   */
  public static List<@Nullable Object> state(
      String name,
      double gamma,
      Interval power,
      Interval value,
      double errorBound,
      long samples,
      double... own) {
    List<@Nullable Object> row = new ArrayList<>(STATE_COLUMNS.size() + own.length + 2);
    row.addAll(
        Table.row(
            name,
            gamma,
            power.mean(),
            cell(power.standardError()),
            cell(power.low()),
            cell(power.high()),
            cell(value.mean() / (1 - gamma)),
            cell(value.standardError() / (1 - gamma)),
            errorBound,
            samples));
    for (double number : own) {
      row.add(cell(number));
    }
    row.add(cell(value.low() / (1 - gamma)));
    row.add(cell(value.high() / (1 - gamma)));
    return row;
  }

  /**
   * A row of the actions table.
   *
   * @param undecided a share of the samples
   */
  public static List<@Nullable Object> action(
      String state,
      String action,
      double gamma,
      Interval optimal,
      Interval next,
      long samples,
      double nextErrorBound,
      double undecided) {
    return Table.row(
        state,
        action,
        gamma,
        optimal.mean(),
        cell(optimal.standardError()),
        optimal.low(),
        optimal.high(),
        next.mean(),
        cell(next.standardError()),
        samples,
        nextErrorBound,
        Math.round(undecided * (double) samples));
  }

  /** The columns of a table whose rows are named in the first, and hold some estimates. */
  static List<String> estimatesColumns(List<String> keys, List<String> estimates) {
    var columns = new ArrayList<>(keys);
    columns.add("gamma");
    estimates.forEach(name -> columns.addAll(estimatedColumns(name)));
    columns.addAll(columns("error_bound,samples"));
    return columns;
  }

  /** A row under {@link #estimatesColumns}. */
  static List<@Nullable Object> estimates(
      List<String> names, double gamma, List<Interval> estimates, double errorBound, long samples) {
    List<@Nullable Object> row = new ArrayList<@Nullable Object>(names);
    row.add(gamma);
    estimates.forEach(estimate -> row.addAll(estimated(estimate)));
    row.addAll(Table.row(errorBound, samples));
    return row;
  }

  /** An estimate's column, and those of its standard error and interval. */
  public static List<String> estimatedColumns(String name) {
    return List.of(name, name + "_se", name + "_low", name + "_high");
  }

  /** The cells under {@link #estimatedColumns}. */
  public static List<@Nullable Object> estimated(Interval estimate) {
    return Table.row(
        estimate.mean(),
        cell(estimate.standardError()),
        cell(estimate.low()),
        cell(estimate.high()));
  }

  /** Empty where there is no such number: a value at γ = 1, or the spread of a single sample. */
  public static @Nullable Double cell(double number) {
    return Double.isFinite(number) ? number : null;
  }

  private static List<String> columns(String header) {
    return List.of(header.split(",", -1));
  }
}
