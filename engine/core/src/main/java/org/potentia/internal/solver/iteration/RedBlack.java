package org.potentia.internal.solver.iteration;

import java.util.Arrays;
import org.potentia.internal.lanes.LaneType;
import org.potentia.internal.solver.graph.RowTable;
import org.potentia.internal.solver.graph.StateOrder;
import org.potentia.internal.solver.graph.Tiles;

/**
 * Schedules for red-black Gauss-Seidel sweeps: one {@linkplain Tiles#colour colour} and then the
 * other. Few backups wait for another of their colour, so they can go by shape. Rows that outgrow
 * the cache go tile by tile, through several sweeps for each pass over memory.
 */
final class RedBlack {
  /** The most sweeps in one pass. */
  static final int DEPTH = 4;

  /** By tile, the rows whose values a sweep reads before it backs them up. */
  final int[][] tiles;

  /** Whether every move among the rows leads to the other colour. */
  final boolean isBipartite;

  /** By half-sweep and tile. Each half-sweep's tiles lag a step behind the previous one's. */
  final Schedule[][] halves = new Schedule[2 * DEPTH][];

  /** For rows in ascending order. */
  RedBlack(Shapes shapes, LaneType type, Tiles tiling, int[] rows) {
    boolean tiled = rows.length > StateOrder.CACHED_STATES;
    isBipartite = isBipartite(shapes.table, tiling, rows);
    int[] read = isBipartite ? tiling.ofColour(rows, 1) : rows;
    tiles = tiled ? tiling.split(read, 0) : new int[][] {read};
    for (int half = 0; half < halves.length; half++) {
      int[] ofColour = tiling.ofColour(rows, half % 2);
      halves[half] =
          tiled || half < 2
              ? Arrays.stream(tiled ? tiling.split(ofColour, half + 1) : new int[][] {ofColour})
                  .map(part -> Schedule.byShape(shapes, type, part))
                  .toArray(Schedule[]::new)
              : halves[half - 2];
    }
  }

  private static boolean isBipartite(RowTable table, Tiles tiling, int[] rows) {
    for (int row : rows) {
      for (int place = 0; place < table.length(row); place++) {
        int target = table.entry(row, place);
        if (target >= 0
            && tiling.colour(target) == tiling.colour(row)
            && Arrays.binarySearch(rows, target) >= 0) {
          return false;
        }
      }
    }
    return true;
  }
}
