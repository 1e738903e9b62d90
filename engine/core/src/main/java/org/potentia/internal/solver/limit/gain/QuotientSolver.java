package org.potentia.internal.solver.limit.gain;

import static org.potentia.internal.solver.limit.DriftKernel.HIGH;
import static org.potentia.internal.solver.limit.DriftKernel.SIZE;
import static org.potentia.internal.solver.limit.gain.PreciseIteration.NEGLIGIBLE;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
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
 * 2020). Where the sweeps are slow, policy iteration in all lanes supplies both the lower bound and
 * the guess.
 */
final class QuotientSolver {
  private static final int SHORTEST_CHECK = 16;

  /** After so many sweeps it is worth finding out what policy iteration would cost. */
  private static final int FIRST_SWEEPS = 48;

  /** About how many policies a batch takes, and how many it may. */
  private static final int USUAL_POLICIES = 8;

  private static final int MAX_POLICIES = 24;

  /** The sweeps after each policy, and those of its check. */
  private static final int SWEEPS_BETWEEN = 4;

  /** A policy is optimal up to rounding if a sweep raises its values by less. */
  private static final double SETTLED = 0x1p-46;

  /** What a plan's batches share. */
  static final class Tools {
    final EndComponents components;
    final DriftKernel kernel;

    /** The row that stands for each row's node. */
    final int[] nodeOfRow;

    /** The nodes, each after the strongly connected components that it leads to. */
    final SweepOrders nodes;

    final int[] transientRows;

    /** Lists the choices that leave a row's node. */
    final Graph.Neighbours exits;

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
      exits =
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

  private record Affordable(Optional<EliminationPattern> pattern) {}

  private final Batch batch;
  private final Tools tools;
  private final BasinKernel rows;
  private final LaneArray gauge;
  private final LaneArray upper;

  /** By lane, the least proven distance from the values up to the gains. */
  private final double[] gaps;

  private @Nullable VeinottIteration iteration;
  private @Nullable QuotientKernel policies;
  private @Nullable LaneArray guess;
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
    boolean iterated = false;
    double quiet = tolerance / 128;
    for (int turn = 0; turn < patience && widestGap() > this.tolerance; turn++) {
      tools.kernel.ascend(tools.nodes.order(turn), batch.values(), gauge);
      count();
      double rise = greatestRise();
      if (rise <= quiet) {
        turn += check(batch.values(), Math.max(SHORTEST_CHECK, turn));
        quiet /= 16;
      } else if (!iterated && turn >= FIRST_SWEEPS) {
        EliminationPattern pattern = pattern();
        if (pattern != null && pays(pattern, turn, Math.log(quiet) / Math.log(rise))) {
          iterated = true;
          iteratePolicies(pattern, patience);
        }
      }
    }
    if (widestGap() > this.tolerance) {
      for (int lane = 0; lane < lanes; lane++) {
        if (gaps[lane] > this.tolerance) {
          fallBack(lane);
        }
      }
      check(batch.values(), 16 * patience);
    }
    if (this.tolerance < NEGLIGIBLE && widestGap() > NEGLIGIBLE) {
      this.tolerance = NEGLIGIBLE;
      check(batch.values(), 16 * patience);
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

  private @Nullable EliminationPattern pattern() {
    Structure structure = batch.problem().structure();
    return structure
        .once(
            Affordable.class,
            Affordable.class,
            () -> new Affordable(EliminationPattern.of(structure, tools)))
        .pattern()
        .orElse(null);
  }

  /**
   * Whether policy iteration should be quicker than sweeps, if those need {@code stretch} times as
   * many as so far, and as many again for their check.
   */
  private static boolean pays(EliminationPattern pattern, int sweeps, double stretch) {
    return sweeps * (2 * stretch - 1) >= USUAL_POLICIES * pattern.sweeps();
  }

  /**
   * Raises the values to what the best policies earn, and tries to prove that they are the best.
   */
  private void iteratePolicies(EliminationPattern pattern, int longestCheck) {
    if (policies == null || guess == null) {
      policies = QuotientKernel.of(pattern, upper);
      guess = upper.blank();
    }
    policies.reset();
    guess.copyFrom(batch.values());
    double rise = 1;
    for (int round = 1; rise > SETTLED && widestGap() > tolerance; round++) {
      policies.iterate(batch.values(), guess);
      batch.addSweeps(pattern.sweeps());
      rise = 0;
      for (int turn = 0; turn < SWEEPS_BETWEEN && round < MAX_POLICIES; turn++) {
        tools.kernel.ascend(tools.nodes.order(turn), guess, gauge);
        count();
        rise = Math.max(rise, greatestRise());
      }
      if (rise < tolerance) {
        check(guess, rise > SETTLED ? SWEEPS_BETWEEN : longestCheck);
      }
    }
  }

  /** Tries to prove an upper bound near a guess that is at least the values. Returns the sweeps. */
  private int check(LaneArray near, int most) {
    tools.kernel.lift(tools.nodes.rows(), near, upper, tolerance / 2);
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
