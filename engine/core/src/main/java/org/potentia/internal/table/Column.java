package org.potentia.internal.table;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A table's column: plain doubles up to the first cell that is something else, and then objects.
 */
final class Column {
  private final DoubleArrayList reals;
  private final List<@Nullable Object> rest = new ArrayList<>();

  Column() {
    this(new DoubleArrayList());
  }

  Column(DoubleArrayList reals) {
    this.reals = reals;
  }

  /** The cells of each, one after another. */
  static Column concat(List<Column> parts) {
    var whole =
        new Column(new DoubleArrayList(parts.stream().mapToInt(part -> part.reals.size()).sum()));
    for (Column part : parts) {
      if (whole.rest.isEmpty()) {
        whole.reals.addElements(whole.reals.size(), part.reals.elements(), 0, part.reals.size());
      } else {
        whole.rest.addAll(part.reals);
      }
      whole.rest.addAll(part.rest);
    }
    return whole;
  }

  void addReal(double real) {
    if (rest.isEmpty()) {
      reals.add(real);
    } else {
      rest.add(real);
    }
  }

  void add(@Nullable Object cell) {
    rest.add(cell);
  }

  int size() {
    return reals.size() + rest.size();
  }

  @Nullable Object get(int row) {
    return row < reals.size() ? (Object) reals.getDouble(row) : rest.get(row - reals.size());
  }

  double number(int row) {
    return row < reals.size() ? reals.getDouble(row) : ColumnRows.asNumber(get(row));
  }
}
