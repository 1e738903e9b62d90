package org.potentia.internal.solver.propagation;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.potentia.internal.lanes.LaneType;

/**
 * Lists moves in the order in which a sweep relaxes them, so that it makes few loads: its time goes
 * with their count, whatever their size.
 *
 * <p>An entry is a slot and two slots that it can move to, all by address. A state with more moves
 * has several, and one with an odd number repeats a move: taking a maximum in parts, or twice,
 * changes nothing.
 */
final class MoveList {
  /** The numbers in a pair of entries: both slots, the first's targets, and the second's. */
  static final int PAIR = 3;

  /** The entries in a strip. */
  static final int STRIP = 4;

  /** Fewer strips at a stretch save less than the calls cost. */
  private static final int LEAST_STRIPS = 32;

  private final int slotBytes;
  private final IntArrayList slots = new IntArrayList();
  private final LongArrayList targets = new LongArrayList();

  /** A part of a sweep: first pairs, and then strips. */
  static final class SweepSegment {
    final long[] pairs;

    /**
     * Each packs a slot and a target. That slot and those after it can each move to one target and
     * the next, as along a grid's diagonal, which halves their time.
     */
    final long[] strips;

    private SweepSegment(long[] pairs, long[] strips) {
      this.pairs = pairs;
      this.strips = strips;
    }
  }

  MoveList(LaneType type) {
    this.slotBytes = type.address(1);
  }

  /** The slot of an entry of {@link #inPairs}. */
  static int slot(long[] pairs, int entry) {
    return (int) (pairs[entry / 2 * PAIR] >>> (entry % 2 * Integer.SIZE));
  }

  void add(int slot, int target, int otherTarget) {
    slots.add(slot);
    targets.add(LaneType.pack(Math.min(target, otherTarget), Math.max(target, otherTarget)));
  }

  long[] inPairs() {
    return pairs(IntArrayList.toList(IntStream.range(0, slots.size())));
  }

  /** The same sweep with strips. An entry still comes after those that raise its targets. */
  List<SweepSegment> inStretches() {
    List<SweepSegment> stretches = new ArrayList<>();
    var loose = new IntArrayList();
    var strips = new LongArrayList();
    var stripped = new IntArrayList();
    var raised = new IntOpenHashSet();
    for (int from = 0, to; from < slots.size(); from = to) {
      to = Math.max(lineEnd(from, slotBytes), lineEnd(from, -slotBytes));
      if (to - from >= STRIP) {
        addStrips(strips, from, to);
        for (int entry = from; entry < to; entry++) {
          stripped.add(entry);
          raised.add(slots.getInt(entry));
        }
        continue;
      }
      to = from + 1;
      long both = targets.getLong(from);
      if (raised.contains((int) both) || raised.contains((int) (both >>> Integer.SIZE))) {
        if (strips.size() < LEAST_STRIPS) {
          loose.addAll(stripped);
        } else {
          stretches.add(new SweepSegment(pairs(loose), strips.toLongArray()));
          loose.clear();
        }
        strips.clear();
        stripped.clear();
        raised = new IntOpenHashSet();
      }
      loose.add(from);
    }
    stretches.add(new SweepSegment(pairs(loose), strips.toLongArray()));
    return stretches;
  }

  /** Where the entries stop being the previous one moved on by a step. */
  private int lineEnd(int from, int step) {
    int target = (int) targets.getLong(from);
    // A strip's slots are raised in ascending order, so none may be the target of another.
    boolean apart = Math.abs(slots.getInt(from) - target) > STRIP * slotBytes;
    int end = from;
    while (apart
        && end < slots.size()
        && slots.getInt(end) == slots.getInt(from) + (end - from) * step
        && targets.getLong(end) == LaneType.pack(target, target + slotBytes)) {
      target += step;
      end++;
    }
    return end;
  }

  /** The last strip of a line may overlap the one before. */
  private void addStrips(LongArrayList strips, int from, int to) {
    boolean ascends = slots.getInt(from + 1) - slots.getInt(from) > 0;
    for (int next = from; next < to; next += STRIP) {
      int lowest = Math.min(next, to - STRIP) + (ascends ? 0 : STRIP - 1);
      strips.add(LaneType.pack(slots.getInt(lowest), (int) targets.getLong(lowest)));
    }
  }

  private long[] pairs(IntArrayList entries) {
    long[] pairs = new long[PAIR * Math.ceilDiv(entries.size(), 2)];
    for (int i = 0, at = 0; i < entries.size(); i += 2, at += PAIR) {
      int first = entries.getInt(i);
      int second = entries.getInt(Math.min(i + 1, entries.size() - 1));
      pairs[at] = LaneType.pack(slots.getInt(first), slots.getInt(second));
      pairs[at + 1] = targets.getLong(first);
      pairs[at + 2] = targets.getLong(second);
    }
    return pairs;
  }
}
