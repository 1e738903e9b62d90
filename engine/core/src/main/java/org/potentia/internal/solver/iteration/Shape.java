package org.potentia.internal.solver.iteration;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.potentia.internal.lanes.LaneType;
import org.potentia.internal.solver.graph.RowTable;

/**
 * What an {@link UnrolledKernel} is written for: a stencil without its numbers, and how its rows
 * are listed. An <em>entry</em> of that list is a row's address, then where its stencil starts
 * unless all rows have the same, and then its targets' addresses, two numbers to a long.
 *
 * <p>An entry may stand for a <em>strip</em>: rows side by side whose targets lie side by side too,
 * as along a grid's diagonal. A target that follows another in memory is then that one's successor
 * in the strip, and is neither listed nor loaded again.
 *
 * @param codes as in a {@link RowTable}
 * @param weightAt for each code, the first place in the stencil that has the same weight
 * @param oneStencil whether all rows have the same weights, which then stay in registers
 * @param follows for strips, by target the one that lies just before it, or -1; else empty
 */
record Shape(IntList codes, IntList weightAt, boolean oneStencil, IntList follows) {
  /** How many rows a strip has. */
  static final int STRIP = 4;

  static Shape of(RowTable table, int stencil) {
    int first = table.firstCode[stencil];
    var codes = new IntArrayList(table.codes, first, table.firstCode[stencil + 1] - first);
    var weightAt = new IntArrayList(codes.size());
    for (int at = first; at < first + codes.size(); at++) {
      int same = first;
      while (table.weights[same] != table.weights[at]
          || Math.min(table.codes[same], 0) != Math.min(table.codes[at], 0)) {
        same++;
      }
      weightAt.add(same - first);
    }
    return new Shape(codes, weightAt, false, IntList.of());
  }

  /**
   * Just the lengths of the sums, with a target and a weight for each term. Many more rows fit it.
   */
  Shape outline() {
    var distinct = new IntArrayList(codes);
    for (int at = 0, terms = 0; at < codes.size(); at++) {
      distinct.set(at, codes.getInt(at) < 0 ? codes.getInt(at) : terms++);
    }
    return new Shape(
        distinct, IntArrayList.toList(IntStream.range(0, codes.size())), false, follows);
  }

  /**
   * This shape if it has a target in several terms, and otherwise its outline, which is as fast.
   */
  Shape orOutline() {
    Shape outline = outline();
    return targets() < outline.targets() ? this : outline;
  }

  Shape withOneStencil() {
    return new Shape(codes, weightAt, true, follows);
  }

  /** The shape of strips that start at rows like this one. */
  Shape inStrips(RowTable table, int row) {
    var targets = new IntArrayList();
    for (int target = 0, count = targets(); target < count; target++) {
      targets.add(table.entry(row, codes.indexOf(target)));
    }
    var before = new IntArrayList(targets.size());
    for (int i = 0; i < targets.size(); i++) {
      before.add(targets.indexOf(targets.getInt(i) - 1));
    }
    return new Shape(codes, weightAt, oneStencil, before);
  }

  int rowsPerEntry() {
    return follows.isEmpty() ? 1 : STRIP;
  }

  int targets() {
    int most = -1;
    for (int at = 0; at < codes.size(); at++) {
      most = Math.max(most, codes.getInt(at));
    }
    return most + 1;
  }

  boolean lists(int target) {
    return follows.isEmpty() || follows.getInt(target) < 0;
  }

  /** The longs in an entry. */
  int entryLength() {
    int listed = (int) IntStream.range(0, targets()).filter(this::lists).count();
    return Math.ceilDiv((oneStencil ? 1 : 2) + listed, 2);
  }

  /** The entries for {@code rows[from]} to {@code rows[to - 1]}. */
  long[] entries(RowTable table, int rowBytes, int[] rows, int from, int to) {
    var termOf = new IntArrayList();
    for (int target = 0, count = targets(); target < count; target++) {
      if (lists(target)) {
        termOf.add(codes.indexOf(target));
      }
    }
    var numbers = new IntArrayList();
    for (int i = from; i < to; i += rowsPerEntry()) {

      numbers.add(rowBytes * rows[i]);
      if (!oneStencil) {
        numbers.add(table.firstCode[table.stencilOfRow[rows[i]]]);
      }
      for (int k = 0; k < termOf.size(); k++) {
        numbers.add(rowBytes * table.entry(rows[i], termOf.getInt(k)));
      }
      if (numbers.size() % 2 == 1) {
        numbers.add(0);
      }
    }
    long[] entries = new long[numbers.size() / 2];
    Arrays.setAll(entries, i -> LaneType.pack(numbers.getInt(2 * i), numbers.getInt(2 * i + 1)));
    return entries;
  }

  // A record's own methods take tens of milliseconds to link.
  @Override
  public boolean equals(@Nullable Object object) {
    return object instanceof Shape other && parts().equals(other.parts());
  }

  @Override
  public int hashCode() {
    return parts().hashCode();
  }

  private List<Object> parts() {
    return List.of(codes, weightAt, oneStencil, follows);
  }
}
