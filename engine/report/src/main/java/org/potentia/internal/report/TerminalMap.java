package org.potentia.internal.report;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.potentia.internal.report.chart.Cells;
import org.potentia.internal.report.chart.ColorScale;
import org.potentia.internal.report.chart.Colors;
import org.potentia.internal.report.chart.Range;
import org.potentia.internal.report.export.Figure;
import org.potentia.model.Grid;
import org.potentia.table.Table;

/**
 * A compact heat map of POWER in text. Each character stands for two square spots, one above the
 * other.
 */
public final class TerminalMap {
  private static final int LONGEST_SIDE = 72;
  private static final int SMALLEST_SIDE = 16;
  private static final int MAX_MAPS = 3;
  private static final int KEY_LENGTH = 20;
  private static final String DIGITS = "0123456789";
  private static final String RESET = "\u001b[0m";

  /** What a terminal can show. */
  public enum Palette {
    NONE,
    INDEXED,
    TRUE_COLOR;

    /** Follows no-color.org, and the usual meanings of {@code TERM} and {@code COLORTERM}. */
    public static Palette of(Map<String, String> environment) {
      if (!environment.getOrDefault("NO_COLOR", "").isEmpty()
          || "dumb".equals(environment.get("TERM"))) {
        return NONE;
      }
      return environment.getOrDefault("COLORTERM", "").matches("truecolor|24bit")
          ? TRUE_COLOR
          : INDEXED;
    }
  }

  private final Palette palette;
  private final Cells cells;
  private final double[] values;
  private final Range range;

  /** The side of the square of cells that a spot averages. */
  private final int cellsPerSpot;

  private final int spotsPerCell;

  /**
   * A spot is a wall if at most this share of it is open. In a maze, half would leave no colour.
   */
  private final double mostOpenInWall;

  private TerminalMap(Palette palette, Cells cells, double[] values, Range range) {
    this.palette = palette;
    this.cells = cells;
    this.values = values;
    this.range = range;
    int longest = cells.longestSide();
    cellsPerSpot = Math.ceilDiv(longest, LONGEST_SIDE);
    mostOpenInWall =
        4 * Arrays.stream(values).filter(Double::isNaN).count() < values.length ? 0.5 : 0;
    // An even number keeps each cell on lines of its own.
    spotsPerCell = longest > LONGEST_SIDE / 3 ? 1 : 4 * longest <= SMALLEST_SIDE ? 4 : 2;
  }

  /** A map for each of up to three discounts; nothing unless the table has POWER by cell. */
  public static String of(Table table, Optional<Grid> grid, Palette palette) {
    if (!table.columns().contains(PlottedColumn.POWER.column())) {
      return "";
    }
    var text = new StringBuilder();
    for (Table rows : Figure.spread(table.runs(List.of("gamma")), MAX_MAPS)) {
      Optional<Floor> floor = Floor.of(rows, grid);
      if (floor.isPresent()) {
        var result = new Result(rows, new Subtitle(Map.of()), Map.of(), floor, Optional.empty());
        double[] values = floor.get().lay(result.numbers(PlottedColumn.POWER.column()));
        var map =
            new TerminalMap(
                palette, floor.get().cells(), values, result.scale(PlottedColumn.POWER).range());
        text.append("\nPOWER at gamma ")
            .append(rows.cell(0, "gamma"))
            .append('\n')
            .append(map.draw());
      }
    }
    return text.toString();
  }

  private String draw() {
    int height = Math.ceilDiv(cells.height(), cellsPerSpot) * spotsPerCell;
    int width = Math.ceilDiv(cells.width(), cellsPerSpot) * spotsPerCell;
    var text = new StringBuilder();
    boolean showsWall = false;
    for (int y = 0; y < height; y += 2) {
      for (int x = 0; x < width; x++) {
        // Without colours, a character has one digit for both its spots.
        double upper = share(x, y, palette == Palette.NONE ? 2 : 1);
        boolean isSplit = palette != Palette.NONE && y + 1 < height;
        double lower = isSplit ? share(x, y + 1, 1) : upper;
        text.append(isSplit ? escape(38, upper) + escape(48, lower) + "▀" : character(upper));
        showsWall |= Double.isNaN(upper) || Double.isNaN(lower);
      }
      text.append(palette == Palette.NONE ? "\n" : RESET + "\n");
    }
    return text + key(showsWall) + "\n";
  }

  private String character(double share) {
    if (palette != Palette.NONE) {
      return escape(38, share) + "▀";
    }
    return Double.isNaN(share)
        ? "#"
        : String.valueOf(DIGITS.charAt(Math.min(9, (int) (share * 10))));
  }

  /** The mean of a column of spots on the scale; NaN for a wall. */
  private double share(int x, int y, int spots) {
    int top = y / spotsPerCell * cellsPerSpot;
    int bottom = Math.min(cells.height(), ((y + spots - 1) / spotsPerCell + 1) * cellsPerSpot);
    int left = x / spotsPerCell * cellsPerSpot;
    int right = Math.min(cells.width(), left + cellsPerSpot);
    var open =
        IntStream.range(top, bottom)
            .flatMap(row -> IntStream.range(cells.index(row, left), cells.index(row, right)))
            .mapToDouble(cell -> values[cell])
            .filter(Double::isFinite)
            .summaryStatistics();
    return (double) open.getCount() <= mostOpenInWall * (bottom - top) * (right - left)
        ? Double.NaN
        : range.share(open.getAverage());
  }

  /** Sets the foreground (38) or the background (48). */
  private String escape(int layer, double share) {
    int rgb = Double.isNaN(share) ? Colors.WALL : ColorScale.Ramp.VIRIDIS.at(share);
    int red = rgb >> 16;
    int green = rgb >> 8 & 0xff;
    int blue = rgb & 0xff;
    String color =
        palette == Palette.TRUE_COLOR
            ? "2;" + red + ";" + green + ";" + blue
            : "5;" + (16 + 36 * level(red) + 6 * level(green) + level(blue));
    return "\u001b[" + layer + ";" + color + "m";
  }

  /** The nearest of the 256-colour cube's levels, which are 0, 95, 135, 175, 215 and 255. */
  private static int level(int intensity) {
    return intensity < 48 ? 0 : Math.max(1, (intensity - 35) / 40);
  }

  private String key(boolean showsWall) {
    var ramp = new StringBuilder();
    for (int i = 0; i < KEY_LENGTH; i++) {
      ramp.append(escape(38, i / (KEY_LENGTH - 1.0))).append('█');
    }
    boolean plain = palette == Palette.NONE;
    String wall = plain ? "#" : escape(38, Double.NaN) + "█" + RESET;
    return String.join(
            " ", range.label(range.low()), plain ? DIGITS : ramp + RESET, range.label(range.high()))
        + (showsWall ? "   " + wall + " wall" : "")
        + (cellsPerSpot > 1 ? "   (means of " + cellsPerSpot + "×" + cellsPerSpot + " cells)" : "");
  }
}
