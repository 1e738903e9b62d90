package org.potentia.internal.report.chart;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;

/**
 * A map's colours, with the numbers and marks on them. The page's {@code maps.js} draws the same
 * for the variables' values that are chosen there.
 */
final class Heat {
  private static final int SMALLEST_FONT = 8;
  private static final int SMALLEST_CROSS = 8;

  private final Chart chart;
  private final CellMap map;
  private final ColorScale scale;
  private final Estimates cells;

  Heat(Chart chart, CellMap map, ColorScale scale, Estimates cells) {
    this.chart = chart;
    this.map = map;
    this.scale = scale;
    this.cells = cells;
  }

  /** The shade of a cell that has a value. */
  int shade(int cell) {
    return cells.isOnScale(cell)
        ? CellImage.shade(scale.range().share(cells.value(cell)))
        : CellImage.ABSORBING;
  }

  void drawCrosses() {
    Box first = map.origin();
    List<Double> cross = first.width() < SMALLEST_CROSS ? List.of() : Glyphs.cross(first);
    map.stamp("cross", cross, Spec.of("fill", Colors.INK).set("opacity", 0.2), cells.absorbing());
  }

  /** Writes each cell's value in it, if there is room. */
  void drawNumbers() {
    int length = scale.range().labelLength();
    int font =
        (int)
            Math.min(
                Chart.FONT_SIZE + 2,
                0.9 * map.origin().width() / (length * Labels.CHARACTER_WIDTH));
    for (int cell = 0; cell < cells.size() && font >= SMALLEST_FONT; cell++) {
      double value = cells.value(cell);
      if (!Double.isNaN(value)) {
        Box place = map.place(cell);
        chart
            .text(
                place.centerX(),
                place.centerY(),
                scale.range().label(value),
                cells.isOnScale(cell) ? Colors.textOn(scale.color(value)) : Colors.INK)
            .set("style.fontSize", font)
            .set(CellMap.SLICED, true);
      }
    }
  }

  /** Marks the highest and the lowest cell, and says which they are. */
  List<String> drawExtremes(Cells layout) {
    int highest = cells.extreme(true);
    int lowest = cells.extreme(false);
    boolean differ = highest != lowest;
    List<String> notes = new ArrayList<>();
    for (boolean up : List.of(true, false)) {
      // Among cells that play never visits, none is the lowest.
      boolean marked = differ && (up || !cells.isSummed() || cells.value(lowest) != 0);
      OptionalInt cell = marked ? OptionalInt.of(up ? highest : lowest) : OptionalInt.empty();
      Spec style =
          Spec.of("fill", up ? Colors.INK : Colors.WHITE)
              .set("stroke", up ? Colors.WHITE : Colors.INK)
              .set("lineWidth", 1);
      map.stamp(up ? "highest" : "lowest", Glyphs.pointer(map.origin(), up), style, cell.stream());
      cell.ifPresent(at -> notes.add((up ? "▲ Highest: " : "▽ Lowest: ") + describe(layout, at)));
    }
    if (!differ && cells.onScale().count() > 1) {
      notes.add("The cells are all equal.");
    }
    return notes;
  }

  private String describe(Cells layout, int cell) {
    long others = 0;
    for (int other = 0; other < cells.size(); other++) {
      others += other != cell && cells.isOnScale(other) && cells.overlap(cell, other) ? 1 : 0;
    }
    String count = Labels.counted(others, "other cell");
    String rivals =
        Double.isFinite(cells.low(cell))
            ? "; its interval overlaps " + (others == 1 ? "that" : "those") + " of " + count
            : "; " + count + " may equal it";
    return layout.name(cell)
        + " at "
        + scale.range().label(cells.value(cell))
        + (others == 0 ? "" : rivals)
        + ".";
  }
}
