package org.potentia.internal.solver.evaluation;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.potentia.internal.lanes.LaneArray;
import org.potentia.internal.lanes.LaneType;
import org.potentia.internal.solver.Structure;
import org.potentia.internal.solver.graph.Graph;
import org.potentia.internal.solver.graph.StrongComponents;
import org.potentia.internal.solver.policy.Distribution;
import org.potentia.internal.solver.policy.StateDistributions;

/**
 * One thread's means to find what {@link StateDistributions#longRun} does, for policies that take
 * every action. All their chains have the model's graph, so one elimination serves every lane.
 */
public final class LongRunShares {
  private final Structure structure;

  /** The states that play can reach, and then never leaves for good. */
  private final int[] recurrent;

  private final boolean isOfOneKind;
  private final double[] startByRow;
  private final @Nullable Solver solver;
  private long trusted;

  private record Affordable(Optional<EliminationTable> table) {}

  private record Solver(EliminationTable table, EliminationKernel kernel, LaneArray shares) {}

  /**
   * Makes a workspace.
   *
   * @param stops the states that are to be absorbing
   * @param kinds by state; one state may be given the share of another of its kind
   * @param workspaces how many the thread will have
   */
  public LongRunShares(
      Structure structure,
      LaneType type,
      Distribution start,
      IntPredicate stops,
      IntToLongFunction kinds,
      int workspaces) {
    this.structure = structure;
    Graph all = structure.successors();
    var stopped = new BitSet();
    IntStream.range(0, all.nodes()).filter(stops).forEach(stopped::set);
    Graph graph = all.filtered((state, _) -> !stopped.get(state));
    startByRow = new double[all.nodes()];
    for (int entry = 0; entry < start.size(); entry++) {
      startByRow[structure.row(start.state(entry))] = start.mass(entry);
    }
    BitSet reached = reached(graph, start);
    int[] states = reached.stream().toArray();
    recurrent = recurrent(graph, states);
    isOfOneKind = Arrays.stream(recurrent).mapToLong(kinds).distinct().count() == 1;
    if (isOfOneKind) {
      solver = null;
      return;
    }
    long mostWork =
        EliminationTable.MOST_WORK
            * Arrays.stream(states).mapToLong(state -> 1 + graph.degree(state)).sum();
    solver =
        structure
            .once(
                List.of(Affordable.class, type, stopped, reached, workspaces),
                Affordable.class,
                () ->
                    new Affordable(
                        EliminationTable.ofPart(
                            structure, graph, type, states, mostWork, workspaces)))
            .table
            .map(
                table ->
                    new Solver(
                        table,
                        EliminationKernel.of(type, table, true),
                        new LaneArray(type, all.nodes(), type.lanes())))
            .orElse(null);
  }

  private static BitSet reached(Graph graph, Distribution start) {
    var reached = new BitSet();
    var waiting = IntArrayList.toList(IntStream.range(0, start.size()).map(start::state));
    while (!waiting.isEmpty()) {
      int state = waiting.popInt();
      if (!reached.get(state)) {
        graph.addNeighbours(waiting, state);
      }
      reached.set(state);
    }
    return reached;
  }

  private static int[] recurrent(Graph graph, int[] states) {
    var components = new StrongComponents(graph);
    int[] heights = components.heights();
    return Arrays.stream(states).filter(state -> heights[components.of(state)] == 0).toArray();
  }

  /** Solves for the policies in one vector's lanes. */
  public void follow(StochasticPolicy policy) {
    if (solver != null) {
      trusted = solver.kernel.findLongRun(policy, startByRow, solver.shares);
    }
  }

  /**
   * Adds a lane's shares, given the relative error of its policy.
   *
   * @return false, with nothing done, if elimination would fill too much or may have underflowed
   */
  public boolean addTo(Distribution out, int lane, double policyError) {
    if (isOfOneKind) {
      out.add(recurrent[0], 1);
      return true;
    }
    if (solver == null || (trusted >>> lane & 1) == 0) {
      return false;
    }
    for (int state : recurrent) {
      out.add(state, solver.shares.get(structure.row(state), lane));
    }
    // An error in the moves counts twice for each state.
    double input = 2.0 * solver.table.rows.length * (policyError + Structure.FRACTION_ERROR);
    out.addError(Math.expm1(input) + solver.table.rounding(solver.shares.type()));
    return true;
  }
}
