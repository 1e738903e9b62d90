package org.potentia.internal.report;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.potentia.table.Table;

/**
 * The kinds of table that have figures, each with the columns that name its rows and its estimates.
 */
@SuppressWarnings("ImmutableEnumChecker") // The lists are immutable.
enum Kind {
  PAIR(List.of("state_h", "state_a"), PlottedColumn.POWER_H, PlottedColumn.POWER_A),
  STATES(List.of("state"), PlottedColumn.POWER),
  ACTIONS(List.of("state", "action"), PlottedColumn.OPTIMALITY, PlottedColumn.CHOICE),
  IMPACT(List.of("state", "action"), PlottedColumn.IMPACT, PlottedColumn.LOSS),
  EVENTS(
      List.of("event"), PlottedColumn.REACH, PlottedColumn.EVENT_OCCUPANCY, PlottedColumn.LONG_RUN),
  VISITS(List.of("state"), PlottedColumn.OCCUPANCY),
  COMPARE(List.of("section", "quantity"));

  private final List<String> keys;
  private final List<PlottedColumn> measures;

  Kind(List<String> keys, PlottedColumn... measures) {
    this.keys = keys;
    this.measures = List.of(measures);
  }

  /** That of one job's rows, by the estimates that they hold. */
  static Optional<Kind> of(Table rows) {
    return Arrays.stream(values())
        .filter(
            kind ->
                kind == COMPARE
                    ? Rows.isFilled(rows, "section")
                    : kind.measures.getFirst().isIn(rows))
        .findFirst();
  }

  List<String> keys() {
    return keys;
  }

  List<PlottedColumn> measures() {
    return measures;
  }
}
