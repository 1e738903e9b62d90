package org.potentia.internal.solver.iteration;

import static org.potentia.internal.model.CountingSort.sorted;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.potentia.internal.lanes.LaneType;
import org.potentia.internal.model.CountingSort;
import org.potentia.internal.solver.Plan;
import org.potentia.internal.solver.Problem;
import org.potentia.internal.solver.Structure;
import org.potentia.internal.solver.graph.StrongComponents;
import org.potentia.internal.solver.iteration.Stage.Kind;
import org.potentia.model.Mdp;
import org.potentia.solver.Solver;

/**
 * Topological value iteration (Dai and Goldsmith, 2007): strongly connected components in turn,
 * each after those that it leads to. A state on no cycle but its own needs a single backup, and the
 * others are solved as {@link Accelerated} solves a whole model.
 *
 * <p>Components of one {@linkplain StrongComponents#heights height} and kind do not depend on each
 * other, and make one {@link Stage}. Small stages are joined to the next, so that being many or
 * small costs nothing.
 */
public final class Topological implements Solver {
  /** With fewer rows, a sweep's set-up and its short runs would take most of the time. */
  private static final int LEAST_ROWS = 256;

  @Override
  public String name() {
    return "topological";
  }

  @Override
  public Plan plan(Problem problem) {
    Structure structure = problem.structure();
    var operator = new BellmanOperator(problem);
    Stage[] stages =
        structure.once(
            List.of(Topological.class, operator.type),
            Stage[].class,
            () -> stages(structure, operator.type));
    return ValueIteration.plan(
        name(), problem, operator, plan -> new TopologicalBatch(plan, operator, stages));
  }

  private static Stage[] stages(Structure structure, LaneType type) {
    int[] level = levels(structure);
    int kinds = Kind.values().length;
    int[] byShape = sorted(structure.layout().lengthwise, Shapes.of(structure)::numberOf);
    int[] order = sorted(byShape, row -> level[row]);
    int[] stageOfRow = new int[order.length];
    List<Kind> kindOfStage = new ArrayList<>();
    for (int from = 0, to = 0, start = 0; from < order.length; from = to) {
      while (to < order.length && level[order[to]] == level[order[from]]) {
        to++;
      }
      Kind kind = Kind.values()[level[order[from]] % kinds];
      Kind last = kindOfStage.isEmpty() ? null : kindOfStage.getLast();
      boolean bothAcyclic = last == Kind.ACYCLIC && kind == Kind.ACYCLIC;
      if (last != null && (bothAcyclic || Math.max(from - start, to - from) < LEAST_ROWS)) {
        kindOfStage.set(kindOfStage.size() - 1, kind.compareTo(last) > 0 ? kind : last);
      } else {
        kindOfStage.add(kind);
        start = from;
      }
      for (int i = from; i < to; i++) {
        stageOfRow[order[i]] = kindOfStage.size() - 1;
      }
    }
    var byStage = new CountingSort(kindOfStage.size(), order.length, row -> stageOfRow[row]);
    List<int[]> orders = new ArrayList<>();
    for (int[] wavefront : structure.layout().wavefronts) {
      orders.add(sorted(wavefront, row -> level[row]));
    }
    Stage[] stages = new Stage[kindOfStage.size()];
    for (int i = 0; i < stages.length; i++) {
      int from = byStage.first[i];
      int to = byStage.first[i + 1];
      Kind kind = kindOfStage.get(i);
      stages[i] =
          new Stage(
              structure,
              type,
              kind,
              Arrays.copyOfRange(byStage.members, from, to),
              k -> Arrays.copyOfRange(kind == Kind.ACYCLIC ? order : orders.get(k), from, to));
    }
    return stages;
  }

  /** By row, a number that orders components by their height, and then by their kind. */
  private static int[] levels(Structure structure) {
    Mdp mdp = structure.mdp();
    StrongComponents components = structure.components();
    int[] sizes = new int[components.count()];
    var stochastic = new BitSet();
    for (int state = 0; state < mdp.stateCount(); state++) {
      sizes[components.of(state)]++;
      int first = mdp.firstChoice(state);
      int end = mdp.endChoice(state);
      if (mdp.endTransition(end - 1) - mdp.firstTransition(first) > end - first) {
        stochastic.set(components.of(state));
      }
    }
    int[] heights = components.heights();
    int kinds = Kind.values().length;
    return Arrays.stream(structure.stateOfRow())
        .map(components::of)
        .map(
            component -> {
              Kind cyclic = stochastic.get(component) ? Kind.STOCHASTIC : Kind.DETERMINISTIC;
              Kind kind = sizes[component] == 1 ? Kind.ACYCLIC : cyclic;
              return kinds * heights[component] + kind.ordinal();
            })
        .toArray();
  }

  /** The stages' bounds have different middles, so the values stay put and take the far end. */
  private static final class TopologicalBatch extends Accelerated.MomentumBatch {
    private final Stage[] stages;

    TopologicalBatch(Plan plan, BellmanOperator operator, Stage[] stages) {
      super(plan, operator);
      this.stages = stages;
      residuals.forgoShift();
    }

    @Override
    double iterate(double tolerance) {
      double bound = 0;
      for (Stage next : stages) {
        turnTo(next);
        if (next.kind == Kind.ACYCLIC) {
          // A second sweep would change nothing, so the residuals are rightly left at 0.
          sweepWavefront(0, Measure.NOTHING);
        } else if (!settles(tolerance, maxSweeps() * next.rows.length / values.rows())) {
          return Double.POSITIVE_INFINITY;
        }
        bound = Math.max(bound, residuals.stoppingError() + residuals.roundingError());
      }
      return bound;
    }
  }
}
