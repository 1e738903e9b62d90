package org.potentia.internal.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.potentia.internal.report.chart.Cells;
import org.potentia.model.Grid;
import org.potentia.table.Table;

/**
 * Where named states lie on a map. It goes by names such as {@code (2, 3)}, so a gridworld that was
 * saved as a graph is drawn as a map too.
 */
final class Floor {
  /** The cell of a name that is none, such as a POMDP's {@code [start]}. */
  static final int NOWHERE = -1;

  private static final Pattern CELL = Pattern.compile("\\((\\d{1,7}), ?(\\d{1,7})\\)");

  /** Names that would leave a map emptier than this are not taken for cells. */
  private static final int MAX_CELLS_A_NAME = 100;

  private final Cells cells;
  private final int[] cellOf;

  private Floor(Cells cells, int[] cellOf) {
    this.cells = cells;
    this.cellOf = cellOf;
  }

  /** The places of a table's rows. Joint states get a panel for each of A's cells. */
  static Optional<Floor> of(Table table, Optional<Grid> grid) {
    if (!table.columns().contains("state_h")) {
      return of(table.texts("state"), grid);
    }
    int rows = table.rows().size();
    List<String> names = new ArrayList<>(table.texts("state_h"));
    names.addAll(table.texts("state_a"));
    return of(names, grid)
        .filter(
            both ->
                both.cells.height() * (long) both.cells.width()
                    <= MAX_CELLS_A_NAME * Math.sqrt(rows))
        .filter(Floor::isComplete)
        .map(
            both -> {
              var panels = new Cells(both.cells.height(), both.cells.width(), true);
              int[] joint = new int[rows];
              Arrays.setAll(
                  joint, row -> panels.indexInPanel(both.cellOf[row], both.cellOf[rows + row]));
              return new Floor(panels, joint);
            });
  }

  /** The places of the names, unless they are not cells. A grid adds its outermost walls. */
  static Optional<Floor> of(List<String> names, Optional<Grid> grid) {
    int[] rows = new int[names.size()];
    int[] columns = new int[names.size()];
    Matcher name = CELL.matcher("");
    for (int i = 0; i < rows.length; i++) {
      boolean isCell = name.reset(names.get(i)).matches();
      if (!isCell && !names.get(i).startsWith("[")) {
        return Optional.empty();
      }
      rows[i] = isCell ? Integer.parseInt(name.group(1)) : NOWHERE;
      columns[i] = isCell ? Integer.parseInt(name.group(2)) : NOWHERE;
    }
    int height = extent(rows, grid.map(Grid::height));
    int width = extent(columns, grid.map(Grid::width));
    if (height == 0
        || (grid.isEmpty() && (long) height * width > (long) MAX_CELLS_A_NAME * rows.length)) {
      return Optional.empty();
    }
    var cells = new Cells(height, width, false);
    int[] cellOf = new int[rows.length];
    Arrays.setAll(cellOf, i -> rows[i] == NOWHERE ? NOWHERE : cells.index(rows[i], columns[i]));
    return Optional.of(new Floor(cells, cellOf));
  }

  private static int extent(int[] places, Optional<Integer> drawn) {
    int used = Arrays.stream(places).max().orElse(NOWHERE) + 1;
    return used == 0 ? 0 : Math.max(used, drawn.orElse(0));
  }

  Cells cells() {
    return cells;
  }

  int cell(int row) {
    return cellOf[row];
  }

  /** Whether every row is on the map. */
  boolean isComplete() {
    return Arrays.stream(cellOf).noneMatch(cell -> cell == NOWHERE);
  }

  /** Values by row as values by cell. */
  double[] lay(double[] values) {
    return lay(values, IntStream.range(0, values.length));
  }

  /** Likewise for some rows; the other cells are NaN. */
  double[] lay(double[] values, IntStream rows) {
    double[] laid = cells.walls();
    rows.filter(row -> cellOf[row] != NOWHERE).forEach(row -> laid[cellOf[row]] = values[row]);
    return laid;
  }
}
