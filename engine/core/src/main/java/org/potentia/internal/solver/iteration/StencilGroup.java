package org.potentia.internal.solver.iteration;

import static org.potentia.internal.solver.iteration.SlipKernel.STRIP;
import static org.potentia.internal.solver.iteration.StencilOperator.ENTRY;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import org.potentia.internal.lanes.LaneArray;
import org.potentia.internal.lanes.LaneType;

/**
 * States of one colour that share a stencil, that is, the same {@linkplain Stencils.Stencil
 * transition probabilities}, so that a kernel keeps its weights in registers. Those that lie side
 * by side are backed up as {@linkplain SlipKernel#sweepStrips strips}, which may overlap, and the
 * rest singly.
 */
final class StencilGroup {
  private final int stencil;
  private final long[] strips;
  private final long[] rest;

  StencilGroup(long[] entries, int stencil, int slotBytes) {
    this.stencil = stencil;
    var stripList = new LongArrayList();
    var restList = new LongArrayList();
    for (int from = 0, to = 0; from < entries.length; from = to) {
      do {
        to += ENTRY;
      } while (to < entries.length && continues(entries, to, slotBytes));
      if (to - from < STRIP * ENTRY) {
        restList.addElements(restList.size(), entries, from, to - from);
        continue;
      }
      for (int next = from; next < to; next += STRIP * ENTRY) {
        int first = Math.min(next, to - STRIP * ENTRY);
        stripList.add(entries[first]);
        stripList.add(LaneType.pack((int) entries[first + 1], (int) entries[first + 2]));
      }
    }
    strips = stripList.toLongArray();
    rest = restList.toLongArray();
  }

  void sweep(SlipKernel kernel, LaneArray rewards, LaneArray values) {
    if (strips.length > 0) {
      kernel.sweepStrips(strips, stencil, rewards, values);
    }
    if (rest.length > 0) {
      kernel.sweepRows(rest, stencil, rewards, values);
    }
  }

  /** Whether the entry is the previous one moved on by a slot, and shares two neighbours. */
  private static boolean continues(long[] entries, int at, int slotBytes) {
    long step = LaneType.pack(slotBytes, slotBytes);
    boolean fits = (int) entries[at] == (int) entries[at - ENTRY] + slotBytes;
    for (int pair = at + 1; pair < at + ENTRY; pair++) {
      long before = entries[pair - ENTRY];
      fits &= entries[pair] == before + step && (int) entries[pair] == (int) (before >>> 32);
    }
    return fits;
  }
}
