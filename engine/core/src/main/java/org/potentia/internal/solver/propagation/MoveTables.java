package org.potentia.internal.solver.propagation;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.potentia.internal.lanes.LaneType;
import org.potentia.internal.solver.Structure;
import org.potentia.internal.solver.graph.DirectedOrder;
import org.potentia.internal.solver.graph.Graph;
import org.potentia.internal.solver.graph.StateOrder;
import org.potentia.internal.solver.propagation.MoveList.SweepSegment;

/**
 * A deterministic model's graph as tables for {@link MoveKernel}: its edges (<em>moves</em>) in the
 * order of each sweep, its short cycles, and each state's predecessors.
 */
final class MoveTables {
  /** Predecessors come in groups of this many, the last filled up with repeats. */
  static final int GROUP = 4;

  /**
   * Each of two orders, there and then back. A sweep takes only the moves to states that it has
   * already visited, so the two sweeps of an order take every move once.
   */
  final List<List<SweepSegment>> sweeps = new ArrayList<>();

  /** The sweeps back again, in the form that can be marked. */
  final List<long[]> returns = new ArrayList<>();

  final boolean allStay;

  /** The cycles of one or two states, each once; empty if every state can stay. */
  final long[] cycles;

  /** Addresses. Those of a slot start at its {@link #firstPredecessor}. */
  final int[] predecessors;

  final int[] firstPredecessor;

  private final StateOrder layout;
  private final LaneType type;
  private final int parts;

  /** Makes tables for rows of {@code parts} vectors, each part being a model of its own. */
  MoveTables(Structure structure, Graph graph, LaneType type, int parts) {
    this.layout = structure.layout();
    this.type = type;
    this.parts = parts;
    for (int[] rows : orders(structure)) {
      MoveList moves = sweep(graph, rows);
      List<SweepSegment> stretches = moves.inStretches();
      if (sweeps.size() % 2 == 1) {
        boolean plain = stretches.getFirst().strips.length == 0;
        returns.add(plain ? stretches.getFirst().pairs : moves.inPairs());
      }
      sweeps.add(stretches);
    }
    allStay = Arrays.stream(layout.stateOfRow).allMatch(s -> Cycles.canStay(structure.mdp(), s));
    cycles =
        list(
                allStay ? new int[0] : layout.lengthwise,
                (partners, state) -> addPartners(structure, partners, state))
            .inPairs();
    firstPredecessor = new int[graph.nodes() * parts + 1];
    predecessors = listPredecessors(graph.reversed());
  }

  /** The {@link #sweeps} over all moves, without strips. */
  List<long[]> inPairs(Structure structure) {
    return orders(structure).stream()
        .map(rows -> sweep(structure.successors(), rows).inPairs())
        .toList();
  }

  private static List<int[]> orders(Structure structure) {
    StateOrder layout = structure.layout();
    return Cycles.of(structure) == Cycles.REVERSIBLE
        ? layout.wavefronts
        : new DirectedOrder(
                structure.successors(), structure.predecessors(), structure.components(), layout)
            .sweeps();
  }

  private MoveList sweep(Graph graph, int[] rows) {
    boolean[] visited = new boolean[rows.length];
    return list(
        rows,
        (targets, state) -> {
          visited[state] = true;
          for (int k = 0; k < graph.degree(state); k++) {
            if (visited[graph.neighbour(state, k)]) {
              targets.add(graph.neighbour(state, k));
            }
          }
        });
  }

  /** One end of a cycle suffices: the other takes its value from it. */
  private static void addPartners(Structure structure, IntArrayList partners, int state) {
    if (Cycles.canStay(structure.mdp(), state)) {
      partners.add(state);
    }
    Graph graph = structure.successors();
    for (int k = 0; k < graph.degree(state); k++) {
      int next = graph.neighbour(state, k);
      if (structure.row(next) < structure.row(state) && graph.hasEdge(next, state)) {
        partners.add(next);
      }
    }
  }

  private MoveList list(int[] rows, Graph.Neighbours moves) {
    var list = new MoveList(type);
    var targets = new IntArrayList();
    for (int row : rows) {
      int state = layout.stateOfRow[row];
      targets.clear();
      moves.addTo(targets, state);
      for (int k = 0; k < targets.size(); k += 2) {
        int second = targets.getInt(Math.min(k + 1, targets.size() - 1));
        for (int part = 0; part < parts; part++) {
          list.add(address(state, part), address(targets.getInt(k), part), address(second, part));
        }
      }
    }
    return list;
  }

  private int[] listPredecessors(Graph back) {
    var addresses = new IntArrayList(back.nodes() * parts * GROUP);
    for (int slot = 0; slot < back.nodes() * parts; slot++) {
      int state = layout.stateOfRow[slot / parts];
      int degree = back.degree(state);
      for (int k = 0; k < Math.ceilDiv(degree, GROUP) * GROUP; k++) {
        addresses.add(address(back.neighbour(state, Math.min(k, degree - 1)), slot % parts));
      }
      firstPredecessor[slot + 1] = addresses.size();
    }
    return addresses.toIntArray();
  }

  private int address(int state, int part) {
    return type.address(layout.rowOfState[state] * parts + part);
  }
}
