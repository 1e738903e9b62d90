package org.potentia.internal.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import org.potentia.internal.report.chart.Cells;
import org.potentia.internal.report.chart.Estimates;
import org.potentia.model.Variable;

/**
 * Where a table's rows lie on a map. It goes by names or values such as {@code (2, 3)}, so a
 * gridworld that was saved as a graph is drawn as a map too.
 */
final class Floor {
  /** The cell of a row that has none, such as a POMDP's {@code [start]} or a key that is held. */
  static final int NOWHERE = -1;

  /** Names that would leave a map emptier than this are not taken for cells. */
  private static final int MAX_CELLS_A_NAME = 100;

  private final Cells cells;
  private final BitSet open;
  private final int[] cellOf;

  private Floor(Cells cells, BitSet open, int[] cellOf) {
    this.cells = cells;
    this.open = open;
    this.cellOf = cellOf;
  }

  /** The places of states' names, if they are all cells. */
  static Optional<Floor> ofNames(List<String> names, Optional<Drawing> drawing) {
    return of(names, drawing, true);
  }

  /** The places of a variable's values by row, if some are cells. */
  static Optional<Floor> of(Variable variable, int rows, Optional<Drawing> drawing) {
    return of(variable.values(), drawing, false)
        .map(
            values -> {
              int[] cellOf = new int[rows];
              Arrays.setAll(cellOf, row -> values.cell(variable.index(row)));
              return new Floor(values.cells, values.open, cellOf);
            });
  }

  /** Joint states get a panel for each of A's cells. */
  static Optional<Floor> ofPairs(
      List<String> placesOfH, List<String> placesOfA, Optional<Drawing> drawing) {
    int rows = placesOfH.size();
    List<String> names = new ArrayList<>(placesOfH);
    names.addAll(placesOfA);
    return ofNames(names, drawing)
        .filter(both -> both.cells.count() <= MAX_CELLS_A_NAME * Math.sqrt(rows))
        .filter(Floor::isComplete)
        .map(
            both -> {
              var panels = new Cells(both.cells.height(), both.cells.width(), true);
              int[] joint = new int[rows];
              Arrays.setAll(
                  joint, row -> panels.indexInPanel(both.cellOf[row], both.cellOf[rows + row]));
              return new Floor(panels, used(joint), joint);
            });
  }

  private static Optional<Floor> of(List<String> names, Optional<Drawing> drawing, boolean all) {
    int[] rows = new int[names.size()];
    int[] columns = new int[names.size()];
    for (int i = 0; i < rows.length; i++) {
      String name = names.get(i);
      int[] cell = Variable.coordinates(name);
      if (cell == null && all && !name.startsWith("[")) {
        return Optional.empty();
      }
      rows[i] = cell == null ? NOWHERE : cell[0];
      columns[i] = cell == null ? NOWHERE : cell[1];
    }
    int height = Arrays.stream(rows).max().orElse(NOWHERE) + 1;
    int width = Arrays.stream(columns).max().orElse(NOWHERE) + 1;
    if (height == 0
        || (drawing.isEmpty() && (long) height * width > (long) MAX_CELLS_A_NAME * rows.length)) {
      return Optional.empty();
    }
    Cells cells = drawing.map(Drawing::cells).orElse(new Cells(height, width, false));
    int[] cellOf = new int[rows.length];
    Arrays.setAll(cellOf, i -> rows[i] == NOWHERE ? NOWHERE : cells.index(rows[i], columns[i]));
    return Optional.of(
        new Floor(cells, drawing.map(Drawing::open).orElseGet(() -> used(cellOf)), cellOf));
  }

  private static BitSet used(int[] cellOf) {
    return Arrays.stream(cellOf)
        .filter(cell -> cell != NOWHERE)
        .collect(BitSet::new, BitSet::set, BitSet::or);
  }

  Cells cells() {
    return cells;
  }

  /** The cells that are no walls. */
  BitSet open() {
    return open;
  }

  int cell(int row) {
    return cellOf[row];
  }

  Estimates byCell(Estimates rows) {
    return rows.grouped(cells.count(), this::cell);
  }

  /** Whether every row is on the map. */
  boolean isComplete() {
    return Arrays.stream(cellOf).noneMatch(cell -> cell == NOWHERE);
  }

  /** A part of this map, which has no panels. Rows outside it are nowhere. */
  Floor cropped(Cells part) {
    IntUnaryOperator inPart =
        cell -> {
          int row = cell / cells.width() - part.top();
          int column = cell % cells.width() - part.left();
          boolean inside =
              cell != NOWHERE
                  && row >= 0
                  && row < part.height()
                  && column >= 0
                  && column < part.width();
          return inside ? part.index(row, column) : NOWHERE;
        };
    return new Floor(
        part,
        used(open.stream().map(inPart).toArray()),
        Arrays.stream(cellOf).map(inPart).toArray());
  }

  /** The same map, for some of the rows. */
  Floor select(int[] rows) {
    return new Floor(cells, open, Arrays.stream(rows).map(row -> cellOf[row]).toArray());
  }
}
