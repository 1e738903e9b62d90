package org.potentia.internal.solver.iteration;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.potentia.internal.solver.Structure;
import org.potentia.internal.solver.graph.RowTable;

/** The shapes that so many of a model's rows have as to deserve kernels of their own. */
final class Shapes {
  /** The number of the rows whose shapes are rare. */
  static final int RARE = 0;

  /** A stencil, or else its shape, gets a kernel to itself if one row in this many has it. */
  private static final int RAREST_SHAPE = 32;

  /** Likewise for the {@linkplain Shape#outline outlines} of the other rows. */
  private static final int RAREST_OUTLINE = 512;

  /** In a longer stencil the branches cost little, and compiling it would cost seconds. */
  private static final int LONGEST = 160;

  /** The shapes that are counted. In a model with more, few repeat. */
  private static final int MOST = 1 << 14;

  final RowTable table;

  /**
   * How many vectors a row takes. Where few rows share their weights, two halve the cost of reading
   * the tables. Elsewhere one keeps more rows in the cache.
   */
  final int parts;

  private final int[] numberOfStencil;
  private final List<Shape> shapes = new ArrayList<>();

  Shapes(RowTable table) {
    this.table = table;
    int rows = table.stencilOfRow.length;
    int[] counts = new int[table.stencils()];
    for (int stencil : table.stencilOfRow) {
      counts[stencil]++;
    }
    numberOfStencil = new int[counts.length];
    int sharing = 0;
    int many = rows / RAREST_SHAPE + 1;
    for (int stencil = 0; stencil < counts.length; stencil++) {
      if (isPending(stencil) && counts[stencil] >= Math.max(many, RAREST_SHAPE)) {
        add(Shape.of(table, stencil).withOneStencil(), IntList.of(stencil));
        sharing += counts[stencil];
      }
    }
    parts = sharing > rows / 2 ? 1 : 2;
    group(stencil -> Shape.of(table, stencil).orOutline(), counts, many);
    group(stencil -> Shape.of(table, stencil).outline(), counts, rows / RAREST_OUTLINE + 1);
  }

  static Shapes of(Structure structure) {
    return structure.once(Shapes.class, Shapes.class, () -> new Shapes(structure.rowTable()));
  }

  /** Rows with the same number, other than {@link #RARE}, can be backed up by one kernel. */
  int numberOf(int row) {
    return numberOfStencil[table.stencilOfRow[row]];
  }

  Shape shapeOf(int row) {
    return shapes.get(numberOf(row) - 1);
  }

  private boolean isPending(int stencil) {
    return numberOfStencil[stencil] == RARE
        && table.firstCode[stencil + 1] - table.firstCode[stencil] <= LONGEST;
  }

  /** Numbers each shape of the pending stencils that at least so many rows have. */
  private void group(IntFunction<Shape> shapeOf, int[] counts, int least) {
    Map<Shape, IntArrayList> groups = new LinkedHashMap<>();
    for (int stencil = 0; stencil < counts.length; stencil++) {
      if (isPending(stencil)) {
        Shape shape = shapeOf.apply(stencil);
        if (groups.size() < MOST || groups.containsKey(shape)) {
          groups.computeIfAbsent(shape, _ -> new IntArrayList(1)).add(stencil);
        }
      }
    }
    groups.forEach(
        (shape, stencils) -> {
          if (stencils.intStream().map(stencil -> counts[stencil]).sum() >= least) {
            add(stencils.size() == 1 ? shape.withOneStencil() : shape, stencils);
          }
        });
  }

  private void add(Shape shape, IntList stencils) {
    shapes.add(shape);
    for (int i = 0; i < stencils.size(); i++) {
      numberOfStencil[stencils.getInt(i)] = shapes.size();
    }
  }
}
