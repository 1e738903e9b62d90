package org.potentia.solver.iteration;

import static org.potentia.solver.iteration.SlipBackups.ENTRY;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.potentia.lanes.LaneArray;
import org.potentia.model.Groups;
import org.potentia.solver.graph.Layout;
import org.potentia.solver.graph.Tiles;

/**
 * Red-black Gauss-Seidel sweeps, for a grid with slip whose graph is bipartite. States of one
 * colour depend only on the other, so they can be backed up in any order, or twice. That allows
 * {@linkplain SlipKernel#sweepStrips strips}, which take half the loads; several sweeps for each
 * pass over memory; and {@linkplain Trace#noteSecondColour a tighter bound}.
 */
final class Chequerboard {
  /** The most sweeps in one pass over memory. */
  static final int DEPTH = 4;

  private final SlipKernel kernel;
  private final Tables tables;

  Chequerboard(SlipKernel kernel, Tables tables) {
    this.kernel = kernel;
    this.tables = tables;
  }

  /**
   * Lets the momentum push, and makes up to {@link #DEPTH} sweeps.
   *
   * @param trace if given, receives the last sweep's changes, which doubles that sweep's time
   */
  void sweep(
      int count, Momentum momentum, LaneArray rewards, LaneArray values, @Nullable Trace trace) {
    int halves = trace == null ? 2 * count : 2 * count - 1;
    for (int tile = 0; tile < tables.tiles.count(); tile++) {
      momentum.push(tables.tiles.firstRow(tile), tables.tiles.firstRow(tile + 1));
      for (int half = 0; half < halves; half++) {
        for (Patch patch : tables.patches[half][tile]) {
          patch.sweep(kernel, rewards, values);
        }
      }
    }
    if (trace != null) {
      long[] entries = tables.secondColour;
      kernel.sweep(entries, 0, entries.length / ENTRY, rewards, values, values, trace);
      trace.noteSecondColour();
    }
  }

  /** What does not depend on the discount. */
  static final class Tables {
    private final Tiles tiles;
    private final long[] secondColour;

    /** By half-sweep and tile. Each half-sweep's tiles lag a step behind the previous one's. */
    private final Patch[][][] patches = new Patch[2 * DEPTH][][];

    Tables(Layout layout, SlipShapes shapes, int slotBytes, Function<int[], long[]> entries) {
      tiles = layout.tiles;
      int[][] colours = {tiles.rowsOfColour(0), tiles.rowsOfColour(1)};
      Arrays.setAll(colours, colour -> Groups.sorted(colours[colour], shapes::ofRow));
      secondColour = entries.apply(tiles.inOrder(colours[1]));
      for (int half = 0; half < patches.length; half++) {
        if (half >= 2 && tiles.count() == 1) {
          patches[half] = patches[half - 2];
          continue;
        }
        int[][] byTile = tiles.split(colours[half % 2], half + 1);
        patches[half] = new Patch[byTile.length][];
        Arrays.setAll(patches[half], tile -> patches(entries.apply(byTile[tile]), slotBytes));
      }
    }

    private static Patch[] patches(long[] entries, int slotBytes) {
      List<Patch> patches = new ArrayList<>();
      for (int from = 0, to; from < entries.length; from = to) {
        int run = (int) (entries[from] >>> 32);
        to = from + ENTRY * (run >>> SlipShapes.BITS);
        long[] like = Arrays.copyOfRange(entries, from, to);
        patches.add(new Patch(like, run & SlipBackups.SHAPE_MASK, slotBytes));
      }
      return patches.toArray(Patch[]::new);
    }
  }
}
