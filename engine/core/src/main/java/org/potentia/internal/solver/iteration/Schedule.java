package org.potentia.internal.solver.iteration;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.potentia.internal.lanes.LaneArray;
import org.potentia.internal.lanes.LaneType;
import org.potentia.internal.model.CountingSort;
import org.potentia.internal.solver.graph.RowTable;

/** Some rows in the order of their backups, cut into <em>runs</em> that one kernel can take. */
final class Schedule {
  /** A call to a kernel costs more than it saves on fewer rows. */
  private static final int LEAST_RUN = 2;

  /** Fewer strips save less than another kernel costs. */
  private static final int LEAST_STRIPS = 32;

  /** Likewise if they hold less than one row in so many. */
  private static final int RAREST_STRIPS = 6;

  /** In a longer stencil the arithmetic takes the time, and not the loads that strips save. */
  private static final int LONGEST_IN_STRIPS = 24;

  final int[] rows;

  private final Shapes shapes;
  private final RowTable table;
  private final LaneType type;

  private final List<Run> runs = new ArrayList<>();

  /** The rows up to {@link #end}, from where the previous run ended. */
  private static final class Run {
    int end;
    int firstWeight;
    long[] entries = {};

    /** Empty where the rows have no one shape. */
    final Map<Measure, LazyWriter> writers = new EnumMap<>(Measure.class);
  }

  private Schedule(Shapes shapes, LaneType type, int[] rows) {
    this.shapes = shapes;
    this.table = shapes.table;
    this.type = type;
    this.rows = rows;
  }

  static Schedule inOrder(Shapes shapes, LaneType type, int[] rows) {
    var schedule = new Schedule(shapes, type, rows);
    for (int from = 0; from < rows.length; from = schedule.runs.getLast().end) {
      schedule.addRun(from, schedule.endOfShape(from), null);
    }
    return schedule;
  }

  /** For ascending rows that need no order, so that those of one shape can come together. */
  static Schedule byShape(Shapes shapes, LaneType type, int[] rows) {
    var schedule = new Schedule(shapes, type, CountingSort.sorted(rows, shapes::numberOf));
    for (int from = 0; from < rows.length; from = schedule.runs.getLast().end) {
      schedule.addStripsAndRest(from, schedule.endOfShape(from));
    }
    return schedule;
  }

  /** Writes the kernels now, and not when they pay. Returns how many rows they take. */
  int unroll(Measure measure) {
    int unrolled = 0;
    for (int i = 0, from = 0; i < runs.size(); from = runs.get(i++).end) {
      LazyWriter writer = runs.get(i).writers.get(measure);
      if (writer != null) {
        writer.write(0);
        unrolled += runs.get(i).end - from;
      }
    }
    return unrolled;
  }

  /**
   * Backs up the rows. With {@code in} and {@code out} the same array this is a Gauss-Seidel sweep,
   * and otherwise a Jacobi sweep.
   *
   * @param residuals gives the drift, and takes in the changes
   */
  void sweep(
      SparseKernel sparse,
      Measure measure,
      LaneArray rewards,
      LaneArray in,
      LaneArray out,
      LaneArray residuals) {
    Object weights = sparse.weights();
    int done = 0;
    for (int i = 0, from = 0; i < runs.size(); from = runs.get(i++).end) {
      Run run = runs.get(i);
      LazyWriter writer = run.writers.get(measure);
      UnrolledKernel kernel = writer == null ? null : writer.forRows(run.end - from);
      if (kernel != null) {
        if (done < from) {
          sparse.sweep(rows, done, from, rewards, in, out, residuals);
        }
        kernel.sweep(run.entries, weights, run.firstWeight, rewards, in, out, residuals);
        done = run.end;
      }
    }
    if (done < rows.length) {
      sparse.sweep(rows, done, rows.length, rewards, in, out, residuals);
    }
  }

  private int endOfShape(int from) {
    int to = from + 1;
    while (to < rows.length && shapes.numberOf(rows[to]) == shapes.numberOf(rows[from])) {
      to++;
    }
    return to;
  }

  /** Moves the strips of a range to its front, and adds a run for each kind and for the rest. */
  private void addStripsAndRest(int from, int to) {
    if (to - from < LEAST_STRIPS * Shape.STRIP || !mayHaveStrips(rows[from])) {
      addRun(from, to, null);
      return;
    }
    Map<Shape, IntArrayList> strips = new LinkedHashMap<>();
    var rest = new IntArrayList();
    for (int i = from; i < to; ) {
      if (i + Shape.STRIP <= to && startsStrip(i)) {
        IntArrayList like =
            strips.computeIfAbsent(
                shapes.shapeOf(rows[i]).inStrips(table, rows[i]), _ -> new IntArrayList());
        like.addElements(like.size(), rows, i, Shape.STRIP);
        i += Shape.STRIP;
      } else {
        rest.add(rows[i++]);
      }
    }
    int next = from;
    for (var like : strips.entrySet()) {
      int count = like.getValue().size();
      if (count < Math.max(LEAST_STRIPS * Shape.STRIP, rows.length / RAREST_STRIPS)) {
        rest.addAll(like.getValue());
      } else {
        like.getValue().getElements(0, rows, next, count);
        addRun(next, next + count, like.getKey());
        next += count;
      }
    }
    if (next < to) {
      rest.getElements(0, rows, next, rest.size());
      addRun(next, to, null);
    }
  }

  private boolean mayHaveStrips(int row) {
    return shapes.parts == 1
        && shapes.numberOf(row) != Shapes.RARE
        && shapes.shapeOf(row).oneStencil()
        && shapes.shapeOf(row).targets() > 0
        && shapes.shapeOf(row).codes().size() <= LONGEST_IN_STRIPS;
  }

  private boolean startsStrip(int at) {
    int row = rows[at];
    boolean fits = rows[at + Shape.STRIP - 1] == row + Shape.STRIP - 1;
    for (int place = 0; fits && place < table.length(row); place++) {
      int target = table.entry(row, place);
      for (int step = 1; target >= 0 && step < Shape.STRIP; step++) {
        // A strip loads a target once, so it must not change any.
        fits &=
            table.entry(row + step, place) == target + step
                && Math.abs(target - row) >= Shape.STRIP;
      }
    }
    return fits;
  }

  private void addRun(int from, int to, @Nullable Shape strips) {
    // The scalar kernel is the reference, and stays as it is written.
    boolean unrolled =
        type != LaneType.SCALAR
            && to - from >= LEAST_RUN
            && shapes.numberOf(rows[from]) != Shapes.RARE;
    if (unrolled || runs.isEmpty() || !runs.getLast().writers.isEmpty()) {
      runs.add(new Run());
    }
    Run run = runs.getLast();
    run.end = to;
    if (unrolled) {
      Shape shape = strips == null ? shapes.shapeOf(rows[from]) : strips;
      run.firstWeight = table.firstCode[table.stencilOfRow[rows[from]]];
      run.entries = shape.entries(table, type.address(shapes.parts), rows, from, to);
      run.writers.putAll(LazyWriter.of(type, shapes.parts, shape));
    }
  }
}
