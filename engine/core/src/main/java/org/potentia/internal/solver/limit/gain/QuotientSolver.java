package org.potentia.internal.solver.limit.gain;

import static org.potentia.internal.solver.limit.DriftKernel.HIGH;
import static org.potentia.internal.solver.limit.DriftKernel.SIZE;
import static org.potentia.internal.solver.limit.gain.PreciseIteration.NEGLIGIBLE;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;
import org.potentia.internal.lanes.LaneArray;
import org.potentia.internal.lanes.LaneType;
import org.potentia.internal.model.CountingSort;
import org.potentia.internal.solver.Batch;
import org.potentia.internal.solver.Structure;
import org.potentia.internal.solver.graph.Graph;
import org.potentia.internal.solver.graph.StateOrder;
import org.potentia.internal.solver.graph.StrongComponents;
import org.potentia.internal.solver.limit.DriftKernel;
import org.potentia.internal.solver.limit.DriftTable;
import org.potentia.internal.solver.limit.EndComponents;
import org.potentia.internal.solver.limit.gain.PreciseIteration.Option;
import org.potentia.internal.solver.limit.series.VeinottIteration;
import org.potentia.internal.solver.policy.Greedy;
import org.potentia.model.Mdp;

/**
 * Solves the quotient MDP, in which each maximal end component is one node (de Alfaro, 1997). There
 * the agent may stop and earn the component's gain, or take any of its states' exits. The best
 * expected pay is the optimal gain of the whole model.
 *
 * <p>Value iteration from below gives lower bounds. From above it need not converge in any useful
 * time, because a slippery agent can put off its end for ages. So an upper bound is guessed just
 * above the lower and then checked, as in optimistic value iteration (Hartmanns and Kaminski,
 * 2020).
 */
final class QuotientSolver {
  private static final int SHORTEST_CHECK = 16;

  /** What a plan's batches share. */
  static final class Tools {
    final EndComponents components;
    final DriftKernel kernel;

    /** The row that stands for each row's node. */
    final int[] nodeOfRow;

    /** The nodes, each after the strongly connected components that it leads to. */
    final SweepOrders nodes;

    final int[] transientRows;

    Tools(Structure structure, LaneType type) {
      Mdp mdp = structure.mdp();
      StateOrder layout = structure.layout();
      int[] stateOfRow = layout.stateOfRow;
      components = EndComponents.of(structure);
      int[] lastRow = new int[components.count()];
      int[] previousRow = new int[stateOfRow.length];
      Arrays.fill(lastRow, -1);
      for (int row = 0; row < stateOfRow.length; row++) {
        previousRow[row] = lastRow[components.of(stateOfRow[row])];
        lastRow[components.of(stateOfRow[row])] = row;
      }
      nodeOfRow = Arrays.stream(stateOfRow).map(state -> lastRow[components.of(state)]).toArray();
      Graph.Neighbours exits =
          (list, node) -> {
            for (int row = nodeOfRow[node] == node ? node : -1; row >= 0; row = previousRow[row]) {
              addExits(mdp, list, stateOfRow[row]);
            }
          };
      int[] nodeOfState = Arrays.stream(layout.rowOfState).map(row -> nodeOfRow[row]).toArray();
      double error = DriftTable.roundings(structure) * type.roundoff();
      kernel = DriftKernel.of(type, new DriftTable(mdp, nodeOfState, exits, error), error);
      StrongComponents strong = structure.components();
      IntUnaryOperator stage = row -> strong.of(stateOfRow[row]);
      nodes =
          new SweepOrders(
              layout.lengthwise,
              layout.wavefronts.getLast(),
              rows -> nodesOf(CountingSort.sorted(rows, stage)));
      transientRows =
          Arrays.stream(nodes.rows()).filter(r -> components.isTransient(stateOfRow[r])).toArray();
    }

    private int[] nodesOf(int[] rows) {
      return Arrays.stream(rows).filter(row -> nodeOfRow[row] == row).toArray();
    }

    private void addExits(Mdp mdp, IntArrayList list, int state) {
      for (int choice = mdp.firstChoice(state); choice < mdp.endChoice(state); choice++) {
        if (!components.isInner(choice)) {
          list.add(choice);
        }
      }
    }
  }

  private final Batch batch;
  private final Tools tools;
  private final BasinKernel rows;
  private final LaneArray gauge;
  private final LaneArray upper;

  /** By lane, the least proven distance from the values up to the gains. */
  private final double[] gaps;

  private @Nullable VeinottIteration iteration;
  private int lanes;
  private double tolerance;

  QuotientSolver(Batch batch, Tools tools) {
    this.batch = batch;
    this.tools = tools;
    gauge = new LaneArray(batch.plan().type(), DriftKernel.GAUGE_ROWS, batch.plan().width());
    rows = BasinKernel.of(batch.plan().type());
    upper = batch.values().blank();
    gaps = new double[batch.plan().width()];
  }

  /** Raises the values from the gains of remaining, and each lane's bound by what that adds. */
  void findGains(int lanes, double tolerance, double[] bounds) {
    this.lanes = lanes;
    // Leaves room for rounding the gaps up when they are added to the bounds.
    this.tolerance = tolerance * (1 - 0x1p-20);
    Arrays.fill(gaps, 0, lanes, Double.POSITIVE_INFINITY);
    gauge.clear();
    rows.fill(tools.transientRows, gauge, batch.values());
    int patience = LongRun.maxSweeps(tools.nodes.rows().length);
    double quiet = tolerance / 128;
    for (int turn = 0; turn < patience && widestGap() > this.tolerance; turn++) {
      tools.kernel.ascend(tools.nodes.order(turn), batch.values(), gauge);
      count();
      if (greatestRise() <= quiet) {
        turn += check(Math.max(SHORTEST_CHECK, turn));
        quiet /= 16;
      }
    }
    if (widestGap() > this.tolerance) {
      for (int lane = 0; lane < lanes; lane++) {
        if (gaps[lane] > this.tolerance) {
          fallBack(lane);
        }
      }
      check(16 * patience);
    }
    if (this.tolerance < NEGLIGIBLE && widestGap() > NEGLIGIBLE) {
      this.tolerance = NEGLIGIBLE;
      check(16 * patience);
    }
    for (int lane = 0; lane < lanes; lane++) {
      if (!(gaps[lane] <= Math.max(this.tolerance, NEGLIGIBLE))) {
        solvePrecisely(lane);
      }
      // Eight roundoffs cover the subtraction that gave the gap, this product and this sum.
      bounds[lane] += gaps[lane] * (1 + 0x1p-50);
    }
    rows.copy(tools.nodeOfRow, batch.values());
  }

  /** Tries to prove an upper bound near the values. Returns the sweeps taken. */
  private int check(int most) {
    tools.kernel.lift(tools.nodes.rows(), batch.values(), upper, tolerance / 2);
    for (int turn = 0; turn < most; turn++) {
      tools.kernel.descend(tools.nodes.order(turn), batch.values(), upper, gauge);
      count();
      boolean hopeful = false;
      for (int lane = 0; lane < lanes; lane++) {
        double height = gauge.get(SIZE, lane);
        if (gauge.get(HIGH, lane) <= 0) {
          gaps[lane] = Math.min(gaps[lane], height);
        }
        hopeful |= gaps[lane] > tolerance && height <= tolerance;
      }
      if (!hopeful) {
        return turn + 1;
      }
    }
    return most;
  }

  /** Raises the lane's values to what an optimal policy earns if stopping pays the values. */
  private void fallBack(int lane) {
    Structure structure = batch.problem().structure();
    Mdp mdp = structure.mdp();
    if (iteration == null) {
      iteration = new VeinottIteration(structure);
    }
    double[] values = new double[mdp.stateCount()];
    Arrays.setAll(values, state -> batch.values().get(tools.nodeOfRow[structure.row(state)], lane));
    double[] stops = new double[values.length];
    for (int state = 0; state < values.length; state++) {
      boolean passing = tools.components.isTransient(state);
      stops[state] = passing ? 0 : values[state];
      iteration.improvement.policy[state] =
          Greedy.choice(mdp, state, values, c -> passing || tools.components.isInner(c));
    }
    iteration.optimiseGain(stops);
    for (int state = 0; state < values.length; state++) {
      int node = tools.nodeOfRow[structure.row(state)];
      double proven = iteration.improvement.series.provenGain(state);
      if (proven > batch.values().get(node, lane)) {
        batch.values().set(node, lane, proven);
      }
    }
  }

  /** Raises the lane's values once more, and gives it a gap that holds whatever was achieved. */
  private void solvePrecisely(int lane) {
    Structure structure = batch.problem().structure();
    Mdp mdp = structure.mdp();
    int[] stateOfRow = structure.stateOfRow();
    int[] heads =
        PreciseIteration.order(
            structure, Arrays.stream(tools.nodes.rows()).map(r -> stateOfRow[r]));
    int[] nodeOfState = new int[stateOfRow.length];
    double[] values = new double[heads.length];
    List<List<Option>> options = new ArrayList<>();
    for (int node = 0; node < heads.length; node++) {
      nodeOfState[heads[node]] = node;
      values[node] = batch.values().get(structure.row(heads[node]), lane);
      boolean passing = tools.components.isTransient(heads[node]);
      options.add(new ArrayList<>(passing ? List.of() : List.of(Option.stop(values[node]))));
    }
    Arrays.setAll(nodeOfState, s -> nodeOfState[stateOfRow[tools.nodeOfRow[structure.row(s)]]]);
    for (int state = 0; state < nodeOfState.length; state++) {
      for (int choice = mdp.firstChoice(state); choice < mdp.endChoice(state); choice++) {
        if (!tools.components.isInner(choice)) {
          options.get(nodeOfState[state]).add(Option.of(0, mdp, choice, nodeOfState));
        }
      }
    }
    double[] highs = new double[heads.length];
    Arrays.fill(highs, Arrays.stream(values).max().orElseThrow());
    new PreciseIteration(structure, options, new int[heads.length])
        .narrowPay(values, highs, Math.max(tolerance, NEGLIGIBLE) / 2);
    double gap = 0;
    for (int node = 0; node < heads.length; node++) {
      batch.values().set(structure.row(heads[node]), lane, values[node]);
      gap = Math.max(gap, highs[node] - values[node]);
    }
    gaps[lane] = Math.min(gaps[lane], gap);
  }

  private double greatestRise() {
    double rise = 0;
    for (int lane = 0; lane < lanes; lane++) {
      rise = Math.max(rise, gauge.get(HIGH, lane));
    }
    return rise;
  }

  private double widestGap() {
    double widest = 0;
    for (int lane = 0; lane < lanes; lane++) {
      widest = Math.max(widest, gaps[lane]);
    }
    return widest;
  }

  private void count() {
    batch.addSweeps((double) tools.nodes.rows().length / upper.rows());
  }
}
