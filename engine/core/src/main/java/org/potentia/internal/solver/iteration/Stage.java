package org.potentia.internal.solver.iteration;

import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.potentia.internal.lanes.LaneType;
import org.potentia.internal.solver.Structure;
import org.potentia.internal.solver.graph.StateOrder;

/**
 * Rows that are swept together until they settle, with their schedules: a whole model, or some of
 * its strongly connected components. Schedules are made on first use, as most solvers need few.
 */
final class Stage {

  /** The number of breadth-first orders. */
  static final int WAVEFRONTS = 4;

  /** How values can circle among the rows. */
  enum Kind {
    /** Not at all, and the rows' order is topological. */
    ACYCLIC,
    DETERMINISTIC,
    STOCHASTIC
  }

  final int[] rows;
  final Kind kind;

  private final Structure structure;
  private final LaneType type;
  private final IntFunction<int[]> orders;
  private final AtomicReferenceArray<@Nullable Schedule> wavefronts =
      new AtomicReferenceArray<>(WAVEFRONTS);
  private volatile @Nullable RedBlack redBlack;

  /** Takes the rows in each wavefront's order. */
  Stage(Structure structure, LaneType type, Kind kind, int[] rows, IntFunction<int[]> orders) {
    this.structure = structure;
    this.type = type;
    this.kind = kind;
    this.rows = rows;
    this.orders = orders;
  }

  static Stage whole(Structure structure, LaneType type) {
    StateOrder layout = structure.layout();
    Kind kind = structure.mdp().isDeterministic() ? Kind.DETERMINISTIC : Kind.STOCHASTIC;
    return structure.once(
        List.of(Stage.class, type),
        Stage.class,
        () -> new Stage(structure, type, kind, layout.lengthwise, layout.wavefronts::get));
  }

  /** The directions by turns. Such a sweep carries values far. */
  Schedule wavefront(int number) {
    int order = number % WAVEFRONTS;
    Schedule schedule = wavefronts.get(order);
    if (schedule == null) {
      schedule = Schedule.inOrder(Shapes.of(structure), type, orders.apply(order));
      wavefronts.set(order, schedule);
    }
    return schedule;
  }

  /** Such a sweep damps local errors best, but carries a value just two steps. */
  RedBlack redBlack() {
    RedBlack known = redBlack;
    return known != null ? known : makeRedBlack();
  }

  private synchronized RedBlack makeRedBlack() {
    RedBlack known = redBlack;
    if (known == null) {
      known = new RedBlack(Shapes.of(structure), type, structure.layout().tiles, rows);
      redBlack = known;
    }
    return known;
  }
}
