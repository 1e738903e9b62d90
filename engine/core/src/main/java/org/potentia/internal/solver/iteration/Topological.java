package org.potentia.internal.solver.iteration;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.potentia.internal.model.CountingSort;
import org.potentia.internal.solver.Plan;
import org.potentia.internal.solver.Problem;
import org.potentia.internal.solver.Structure;
import org.potentia.solver.Solver;

/**
 * Topological value iteration (Dai and Goldsmith, 2007): Gauss-Seidel on one strongly connected
 * component at a time, each after those that it leads to. A state on no cycle but its own needs a
 * single backup.
 */
public final class Topological implements Solver {
  @Override
  public String name() {
    return "topological";
  }

  @Override
  public Plan plan(Problem problem) {
    Structure structure = problem.structure();
    ComponentOrder stages =
        structure.once(
            ComponentOrder.class, ComponentOrder.class, () -> new ComponentOrder(structure));
    return ValueIteration.plan(
        name(),
        problem,
        BellmanOperator.fastest(problem),
        List.of(stages.order, stages.eachReversed()),
        (plan, tools) -> new TopologicalBatch(plan, tools, stages));
  }

  /** The rows by component, cut into stages: a component with cycles, or a run of single states. */
  private static final class ComponentOrder {
    final int[] order;
    final IntArrayList ends = new IntArrayList();
    final BitSet cyclic = new BitSet();

    ComponentOrder(Structure structure) {
      int[] componentOfRow =
          Arrays.stream(structure.stateOfRow()).map(structure.components()::of).toArray();
      order = CountingSort.sorted(structure.layout().lengthwise, row -> componentOfRow[row]);
      boolean inRun = false;
      for (int from = 0, to = 0; from < order.length; from = to) {
        while (to < order.length && componentOfRow[order[to]] == componentOfRow[order[from]]) {
          to++;
        }
        boolean single = to - from == 1;
        if (single && inRun) {
          ends.popInt();
        }
        cyclic.set(ends.size(), !single);
        ends.add(to);
        inRun = single;
      }
    }

    /** The order with each cyclic stage backward. */
    int[] eachReversed() {
      int[] reversed = order.clone();
      cyclic.stream()
          .forEach(
              stage ->
                  IntArrays.reverse(
                      reversed, stage == 0 ? 0 : ends.getInt(stage - 1), ends.getInt(stage)));
      return reversed;
    }
  }

  private static final class TopologicalBatch extends ValueIteration {
    private final ComponentOrder stages;
    private int from;
    private int to;

    TopologicalBatch(Plan plan, SweepTables tools, ComponentOrder stages) {
      super(plan, tools);
      this.stages = stages;
    }

    @Override
    void advance(int turn) {
      sweep(turn % 2, from, to, values);
    }

    /** The stages' bounds have different middles, so the values stay put and take the far end. */
    @Override
    double iterate(int lanes, double tolerance) {
      double bound = 0;
      to = 0;
      for (int stage = 0; stage < stages.ends.size(); stage++) {
        from = to;
        to = stages.ends.getInt(stage);
        advance(0);
        if (stages.cyclic.get(stage)) {
          for (int turn = 1; !isSettled(residuals.unshiftedError(), tolerance); turn++) {
            if (turn > maxSweeps()) {
              return fallBack(lanes, tolerance);
            }
            advance(turn);
          }
          bound = Math.max(bound, residuals.unshiftedError() + residuals.roundingError());
        } else {
          // The second pass changes nothing, so its residuals hold the rounding alone.
          advance(0);
          bound = Math.max(bound, residuals.roundingError());
        }
      }
      return bound;
    }
  }
}
