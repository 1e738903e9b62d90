package org.potentia.internal.report.chart;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.potentia.model.Variable;

/**
 * A table's estimates as they lie on a map. The page keeps them by row, to show them on hover and
 * to draw the map again for any values of the variables.
 *
 * @param confidence that of the intervals, such as {@code 95%}; empty for the sizes of errors
 * @param cellOf a row's cell, or a negative number for none
 * @param variables by row: those in which the rows of one cell differ
 */
public record Reading(
    String title,
    String confidence,
    Estimates rows,
    IntUnaryOperator cellOf,
    List<Variable> variables) {

  public Estimates byCell(Cells cells) {
    return rows.grouped(cells.count(), cellOf);
  }

  Spec packed() {
    var byName = new LinkedHashMap<String, Object>();
    for (Variable variable : variables) {
      byName.put(
          variable.name(),
          Spec.of("values", variable.values())
              .set("indices", Packed.wholes(rows.size(), variable::index)));
    }
    return rows.packed(confidence.isEmpty())
        .set("title", title)
        .set("confidence", confidence)
        .set("cells", Packed.wholes(rows.size(), cellOf::applyAsInt))
        .set("variables", byName);
  }
}
