package org.potentia.internal.generate;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.rng.UniformRandomProvider;
import org.apache.commons.rng.core.source64.SplitMix64;
import org.potentia.internal.model.Limits;
import org.potentia.model.BadInputException;
import org.potentia.model.GridSize;

/** Random gridworlds, as lines of {@code #} and {@code .}. Every cell can reach every other. */
public final class Drawings {
  private static final char WALL = '#';
  private static final char FLOOR = '.';
  private static final int[][] STEPS = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};

  private final int height;
  private final int width;
  private final char[][] cells;
  private final UniformRandomProvider random;

  private Drawings(GridSize size, char background, long seed) {
    Limits.check((double) size.cells(), 0, 5.0 * (double) size.cells() + 72.0 * size.height());
    height = size.height();
    width = size.width();
    cells = new char[height][width];
    for (char[] row : cells) {
      Arrays.fill(row, background);
    }
    random = new SplitMix64(seed);
  }

  /**
   * A maze carved by depth-first search. Its junctions lie on even rows and columns, so an even
   * height or width leaves a last line of walls.
   *
   * @param loops the chance that each wall left between two junctions is removed; at 0, exactly one
   *     path joins any two cells
   */
  public static List<String> maze(GridSize size, double loops, long seed) {
    if (!(loops >= 0 && loops <= 1)) {
      throw new BadInputException("loops is " + loops + "; give a probability from 0 to 1");
    }
    var drawing = new Drawings(size, WALL, seed);
    drawing.carve();
    drawing.addLoops(loops);
    return drawing.lines();
  }

  /**
   * Square rooms, with one door at a random place in each wall between two. Those at the bottom and
   * right take the space that is left.
   *
   * @param side the cells along a room's side
   * @param door the cells across a door
   */
  public static List<String> rooms(GridSize size, int side, int door, long seed) {
    if (door < 1 || door > side) {
      throw new BadInputException(
          "a door of " + door + " does not fit a room of " + side + "; give 1 <= door <= room");
    }
    var drawing = new Drawings(size, FLOOR, seed);
    drawing.partition(side, door, false);
    drawing.partition(side, door, true);
    return drawing.lines();
  }

  private void carve() {
    IntArrayList path = IntArrayList.of(0);
    cells[0][0] = FLOOR;
    int[][] fresh = new int[STEPS.length][];
    while (!path.isEmpty()) {
      int row = path.topInt() / width;
      int column = path.topInt() % width;
      int count = 0;
      for (int[] step : STEPS) {
        if (holds(row + 2 * step[0], column + 2 * step[1], WALL)) {
          fresh[count++] = step;
        }
      }
      if (count == 0) {
        path.popInt();
      } else {
        int[] step = fresh[random.nextInt(count)];
        cells[row + step[0]][column + step[1]] = FLOOR;
        cells[row + 2 * step[0]][column + 2 * step[1]] = FLOOR;
        path.push((row + 2 * step[0]) * width + column + 2 * step[1]);
      }
    }
  }

  private void addLoops(double chance) {
    for (int row = 0; row < height; row++) {
      for (int column = 1 - row % 2; column < width; column += 2) {
        boolean between = holds(row + row % 2, column + column % 2, FLOOR);
        if (between && random.nextDouble() < chance) {
          cells[row][column] = FLOOR;
        }
      }
    }
  }

  /**
   * Draws the walls of one direction. None is drawn on the last line, where it would part nothing.
   */
  private void partition(int side, int door, boolean vertical) {
    int across = vertical ? width : height;
    int along = vertical ? height : width;
    for (int line = side; line < across - 1; line += side + 1) {
      for (int start = 0; start < along; ) {
        int length = side < along - 1 - start ? side : along - start;
        int opening = start + random.nextInt(Math.max(1, length - door + 1));
        int end = Math.min(along, start + length + 1);
        for (int i = start; i < end; i++) {
          if (i < opening || i - opening >= door) {
            cells[vertical ? i : line][vertical ? line : i] = WALL;
          }
        }
        start = end;
      }
    }
  }

  private boolean holds(int row, int column, char character) {
    return row >= 0
        && row < height
        && column >= 0
        && column < width
        && cells[row][column] == character;
  }

  private List<String> lines() {
    return Arrays.stream(cells).map(String::new).toList();
  }
}
