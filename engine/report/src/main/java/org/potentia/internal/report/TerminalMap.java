package org.potentia.internal.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.potentia.internal.report.chart.Cells;
import org.potentia.internal.report.chart.ColorScale;
import org.potentia.internal.report.chart.Colors;
import org.potentia.internal.report.chart.Estimates;
import org.potentia.internal.report.chart.Range;
import org.potentia.internal.report.chart.Token;
import org.potentia.internal.report.export.Figure;
import org.potentia.internal.table.AlignedText;
import org.potentia.model.Model;
import org.potentia.table.Table;

/** A compact heat map in text. Each character stands for two square spots, one above the other. */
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

  /** The characters of the things, by cell. Each takes the place of a cell's first spots. */
  private final Map<Integer, String> things = new HashMap<>();

  private final Estimates estimates;
  private final BitSet open;

  private TerminalMap(
      Palette palette, Floor floor, Estimates estimates, Range range, List<Token> tokens) {
    this.palette = palette;
    this.cells = floor.cells();
    this.open = floor.open();
    this.estimates = estimates;
    this.values =
        IntStream.range(0, cells.count())
            .mapToDouble(cell -> estimates.isOnScale(cell) ? estimates.value(cell) : Double.NaN)
            .toArray();
    this.range = range;
    // Other characters may be two columns wide.
    tokens.forEach(
        token ->
            things.put(
                cells.index(token.cell().getFirst(), token.cell().getLast()),
                token.character().matches("[!-~]") ? token.character() : "?"));
    int longest = cells.longestSide();
    cellsPerSpot = Math.ceilDiv(longest, LONGEST_SIDE);
    mostOpenInWall =
        4 * Arrays.stream(values).filter(Double::isNaN).count() < values.length ? 0.5 : 0;
    // An even number keeps each cell on lines of its own.
    spotsPerCell = longest > LONGEST_SIDE / 3 ? 1 : 4 * longest <= SMALLEST_SIDE ? 4 : 2;
  }

  /**
   * A map for each of up to three discounts; nothing unless the table has POWER or occupancy by
   * cell.
   */
  public static String of(Table table, Model model, Palette palette) {
    Kind kind = Kind.of(table).filter(List.of(Kind.STATES, Kind.VISITS)::contains).orElse(null);
    if (kind == null) {
      return "";
    }
    PlottedColumn measure = kind.measures().getFirst();

    var text = new StringBuilder();
    for (Jobs.Job each : Figure.spread(Jobs.of(table, model, Map.of()).all(), MAX_MAPS)) {
      Table job = each.rows();
      Scene scene = each.scene();
      Rows rows = Rows.of(job, kind, scene, ShownVariables.columns(each, kind));
      var result = new Result(job, rows, new Subtitle(Map.of()), Map.of());
      if (result.floor().isEmpty()) {
        break;
      }
      Estimates byRow = result.estimates(measure);
      Estimates cells = result.floor().get().byCell(byRow);
      String whose = result.rows().mapsAgent() ? "" : ", by the cell of " + result.rows().mapped();
      List<String> lines =
          new ArrayList<>(List.of(measure.title() + " at gamma " + job.cell(0, "gamma") + whose));
      MapSheet.pooling(result, byRow).ifPresent(lines::add);
      lines.forEach(line -> text.append('\n').append(AlignedText.printable(line)));
      var map =
          new TerminalMap(
              palette,
              result.floor().get(),
              cells,
              measure.scale(List.of(cells)).range(),
              MapSheet.tokens(result.rows()));
      text.append('\n').append(map.draw());
      scene
          .drawing()
          .map(Drawing::legend)
          .filter(legend -> !legend.isEmpty() && map.spotsPerCell > 1)
          .ifPresent(
              legend ->
                  text.append(AlignedText.printable(legend.replace(" · ", "   "))).append('\n'));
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
        String mark = mark(x, y);
        if (mark.isEmpty()) {
          text.append(isSplit ? escape(38, upper) + escape(48, lower) + "▀" : character(upper));
          showsWall |= Double.isNaN(upper) || Double.isNaN(lower);
        } else {
          text.append(palette == Palette.NONE ? mark : RESET + mark);
        }
      }
      text.append(palette == Palette.NONE ? "\n" : RESET + "\n");
    }
    return text + key(showsWall) + "\n";
  }

  /** What stands in place of colour: a thing's character, x if the cell absorbs, or a space. */
  private String mark(int x, int y) {
    int cell = cells.index(y / spotsPerCell, x / spotsPerCell);
    if (spotsPerCell == 1) {
      return "";
    }
    if (things.containsKey(cell) && x % spotsPerCell == 0 && y % spotsPerCell == 0) {
      return things.getOrDefault(cell, "");
    }
    return estimates.isOnScale(cell) || !open.get(cell)
        ? ""
        : estimates.isAbsorbing(cell) ? "x" : " ";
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
    boolean absorbs =
        open.stream().anyMatch(cell -> estimates.isAbsorbing(cell) && !estimates.isOnScale(cell));
    boolean plain = palette == Palette.NONE;
    String wall = plain ? "#" : escape(38, Double.NaN) + "█" + RESET;
    return String.join(
            " ", range.label(range.low()), plain ? DIGITS : ramp + RESET, range.label(range.high()))
        + (showsWall
            ? "   " + wall + " wall" + (absorbs && spotsPerCell == 1 ? " or absorbing" : "")
            : "")
        + (absorbs && spotsPerCell > 1 ? "   x absorbing" : "")
        + (cellsPerSpot > 1 ? "   (means of " + cellsPerSpot + "×" + cellsPerSpot + " cells)" : "");
  }
}
