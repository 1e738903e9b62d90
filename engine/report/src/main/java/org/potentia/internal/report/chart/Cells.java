package org.potentia.internal.report.chart;

/**
 * The shape of a map: a grid of cells, or a grid of panels that are each such a grid. Values on it
 * are by {@link #index}.
 *
 * @param panelled whether there is a panel for each cell, with a gap of one cell between panels
 * @param top the model's row that is the map's first, where the map shows only a part
 * @param left likewise, its column
 */
public record Cells(int height, int width, boolean panelled, int top, int left) {
  public Cells(int height, int width, boolean panelled) {
    this(height, width, panelled, 0, 0);
  }

  /** The rows of the whole picture. */
  public int rows() {
    return panelled ? height * (height + 1) - 1 : height;
  }

  public int columns() {
    return panelled ? width * (width + 1) - 1 : width;
  }

  public int index(int row, int column) {
    return row * columns() + column;
  }

  /** The index of a cell in a panel, both given by their indices in a map without panels. */
  public int indexInPanel(int cell, int panel) {
    return index(
        panel / width * (height + 1) + cell / width, panel % width * (width + 1) + cell % width);
  }

  /** The panel in which an index lies, as an index in a map without panels. */
  public int panelOf(int index) {
    return index / columns() / (height + 1) * width + index % columns() / (width + 1);
  }

  public int longestSide() {
    return Math.max(height, width);
  }

  boolean isGap(int index) {
    return panelled
        && (index / columns() % (height + 1) == height || index % columns() % (width + 1) == width);
  }

  /** The cells of the whole picture. */
  public int count() {
    return rows() * columns();
  }

  /** Such as {@code (1, 2)}; in a panel, where both agents are. */
  String name(int index) {
    int row = index / columns();
    int column = index % columns();
    return panelled
        ? "H "
            + name(row % (height + 1), column % (width + 1))
            + ", A "
            + name(row / (height + 1), column / (width + 1))
        : name(top + row, left + column);
  }

  private static String name(int row, int column) {
    return "(" + row + ", " + column + ")";
  }
}
