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
import org.potentia.model.Mdp;
import org.potentia.solver.Solver;

/**
 * Topological value iteration (Dai and Goldsmith, 2007): strongly connected components in turn,
 * each after those that it leads to. A state on no cycle but its own needs a single backup, and the
 * others are solved as {@link Accelerated} solves a whole model.
 *
 * <p>Components of one {@linkplain StrongComponents#heights height} and kind do not depend on each
 * other, and are swept together, as one {@link Stage} or several. Small stages are joined to the
 * next, so that being many or small costs nothing.
 */
public final class Topological implements Solver {
  /** With fewer rows, a sweep's set-up and its short runs would take most of the time. */
  private static final int LEAST_ROWS = 256;

  /** A smaller stage stays in a faster cache, and has fewer slow parts for the rest to wait for. */
  private static final int ENOUGH_ROWS = 256;

  private static final List<Stage.Kind> KINDS = List.of(Stage.Kind.values());

  @Override
  public String name() {
    return "topological";
  }

  @Override
  public Plan plan(Problem problem) {
    return ValueIteration.plan(name(), problem, TopologicalBatch::new);
  }

  private static Stage[] stages(Structure structure, LaneType type) {
    int[] level = levels(structure);
    int[] group = groups(structure, level);
    int[] byShape = sorted(structure.layout().lengthwise, Shapes.of(structure)::numberOf);
    int[] order = sorted(byShape, row -> group[row]);
    int[] stageOfRow = new int[order.length];
    List<Stage.Kind> kindOfStage = new ArrayList<>();
    for (int from = 0, to = 0, start = 0; from < order.length; from = to) {
      while (to < order.length && group[order[to]] == group[order[from]]) {
        to++;
      }
      Stage.Kind kind = kind(level[order[from]]);
      Stage.Kind last = kindOfStage.isEmpty() ? null : kindOfStage.getLast();
      boolean bothAcyclic = last == Stage.Kind.ACYCLIC && kind == Stage.Kind.ACYCLIC;
      if (last != null
          && (bothAcyclic
              || (last != Stage.Kind.ACYCLIC && Math.max(from - start, to - from) < LEAST_ROWS))) {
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
      orders.add(sorted(wavefront, row -> group[row]));
    }
    Stage[] stages = new Stage[kindOfStage.size()];
    for (int i = 0; i < stages.length; i++) {
      int from = byStage.first[i];
      int to = byStage.first[i + 1];
      Stage.Kind kind = kindOfStage.get(i);
      stages[i] =
          new Stage(
              structure,
              type,
              kind,
              Arrays.copyOfRange(byStage.members, from, to),
              k ->
                  Arrays.copyOfRange(kind == Stage.Kind.ACYCLIC ? order : orders.get(k), from, to));
    }
    return stages;
  }

  /** By row, a number that orders the levels and cuts a large one between its components. */
  private static int[] groups(Structure structure, int[] level) {
    int[] component =
        Arrays.stream(structure.stateOfRow()).map(structure.components()::of).toArray();
    int[] order =
        sorted(sorted(structure.layout().lengthwise, row -> component[row]), row -> level[row]);
    int[] group = new int[order.length];
    for (int i = 1, start = 0; i < order.length; i++) {
      int row = order[i];
      int before = order[i - 1];
      boolean full =
          i - start >= ENOUGH_ROWS
              && component[row] != component[before]
              && kind(level[row]) != Stage.Kind.ACYCLIC;
      start = full || level[row] != level[before] ? i : start;
      group[row] = group[before] + (start == i ? 1 : 0);
    }
    return group;
  }

  private static Stage.Kind kind(int level) {
    return KINDS.get(level % KINDS.size());
  }

  /** By row, its level: a number that orders components by their height, and then by their kind. */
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

    return Arrays.stream(structure.stateOfRow())
        .map(components::of)
        .map(
            component -> {
              Stage.Kind cyclic =
                  stochastic.get(component) ? Stage.Kind.STOCHASTIC : Stage.Kind.DETERMINISTIC;
              Stage.Kind kind = sizes[component] == 1 ? Stage.Kind.ACYCLIC : cyclic;
              return KINDS.size() * heights[component] + KINDS.indexOf(kind);
            })
        .toArray();
  }

  /** The stages' bounds have different middles, so the values stay put and take the far end. */
  private static final class TopologicalBatch extends Accelerated.MomentumBatch {
    private final Stage[] stages;
    private int settled;
    private double bound;

    TopologicalBatch(Plan plan, BellmanOperator operator) {
      super(plan, operator);
      Structure structure = problem.structure();
      stages =
          structure.once(
              List.of(Topological.class, plan.type()),
              Stage[].class,
              () -> stages(structure, plan.type()));
      residuals.forgoShift();
    }

    @Override
    void restart() {
      super.restart();
      begin();
    }

    @Override
    void resume() {
      super.resume();
      begin();
    }

    private void begin() {
      settled = 0;
      bound = 0;
      turnTo(stages[0]);
    }

    @Override
    boolean settles(double tolerance, double mostSweeps) {
      for (double end = sweeps + mostSweeps; settled < stages.length; ) {
        if (stage.kind == Stage.Kind.ACYCLIC) {
          // A second sweep would change nothing, so the residuals are rightly left at 0.
          sweepWavefront(0, Measure.NOTHING);
          residuals.assess(operator);
        } else if (!super.settles(tolerance, end - sweeps)) {
          return false;
        }
        bound = Math.max(bound, residuals.stoppingError() + residuals.roundingError());
        if (++settled < stages.length) {
          turnTo(stages[settled]);
        }
      }
      return true;
    }

    @Override
    double finish() {
      return bound;
    }
  }
}
