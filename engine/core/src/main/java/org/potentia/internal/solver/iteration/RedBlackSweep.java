package org.potentia.internal.solver.iteration;

import static org.potentia.internal.solver.iteration.StencilOperator.ENTRY;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.potentia.internal.lanes.LaneArray;
import org.potentia.internal.model.CountingSort;
import org.potentia.internal.solver.graph.StateOrder;
import org.potentia.internal.solver.graph.Tiles;

/**
 * Red-black Gauss-Seidel sweeps, for a grid with slip whose graph is bipartite. States of one
 * colour depend only on the other, so they can be backed up in any order, or twice. That allows
 * {@linkplain SlipKernel#sweepStrips strips}, which take half the loads; several sweeps for each
 * pass over memory; and {@linkplain Residuals#noteSecondColour a tighter bound}.
 */
final class RedBlackSweep {
  /** The most sweeps in one pass over memory. */
  static final int DEPTH = 4;

  private final SlipKernel kernel;
  private final Tables tables;

  RedBlackSweep(SlipKernel kernel, Tables tables) {
    this.kernel = kernel;
    this.tables = tables;
  }

  /**
   * Lets the momentum push, and makes up to {@link #DEPTH} sweeps.
   *
   * @param residuals if given, receives the last sweep's changes, which doubles that sweep's time
   */
  void sweep(
      int count,
      Momentum momentum,
      LaneArray rewards,
      LaneArray values,
      @Nullable Residuals residuals) {
    int halves = residuals == null ? 2 * count : 2 * count - 1;
    for (int tile = 0; tile < tables.tiles.count(); tile++) {
      momentum.push(tables.tiles.firstRow(tile), tables.tiles.firstRow(tile + 1));
      for (int half = 0; half < halves; half++) {
        for (StencilGroup stencilGroup : tables.groups[half][tile]) {
          stencilGroup.sweep(kernel, rewards, values);
        }
      }
    }
    if (residuals != null) {
      long[] entries = tables.secondColour;
      kernel.sweep(entries, 0, entries.length / ENTRY, rewards, values, values, residuals);
      residuals.noteSecondColour();
    }
  }

  /** What does not depend on the discount. */
  static final class Tables {
    private final Tiles tiles;
    private final long[] secondColour;

    /** By half-sweep and tile. Each half-sweep's tiles lag a step behind the previous one's. */
    private final StencilGroup[][][] groups = new StencilGroup[2 * DEPTH][][];

    Tables(StateOrder layout, Stencils shapes, int slotBytes, Function<int[], long[]> entries) {
      tiles = layout.tiles;
      int[][] colours = {tiles.rowsOfColour(0), tiles.rowsOfColour(1)};
      Arrays.setAll(colours, colour -> CountingSort.sorted(colours[colour], shapes::ofRow));
      secondColour = entries.apply(tiles.inOrder(colours[1]));
      for (int half = 0; half < groups.length; half++) {
        if (half >= 2 && tiles.count() == 1) {
          groups[half] = groups[half - 2];
          continue;
        }
        int[][] byTile = tiles.split(colours[half % 2], half + 1);
        groups[half] = new StencilGroup[byTile.length][];
        Arrays.setAll(groups[half], tile -> groups(entries.apply(byTile[tile]), slotBytes));
      }
    }

    private static StencilGroup[] groups(long[] entries, int slotBytes) {
      List<StencilGroup> groups = new ArrayList<>();
      for (int from = 0, to; from < entries.length; from = to) {
        int run = (int) (entries[from] >>> 32);
        to = from + ENTRY * (run >>> Stencils.BITS);
        long[] like = Arrays.copyOfRange(entries, from, to);
        groups.add(new StencilGroup(like, run & StencilOperator.SHAPE_MASK, slotBytes));
      }
      return groups.toArray(StencilGroup[]::new);
    }
  }
}
