package org.potentia.solver.propagation;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.List;
import org.potentia.lanes.LaneType;
import org.potentia.model.Mdp;
import org.potentia.solver.Structure;
import org.potentia.solver.graph.Graph;
import org.potentia.solver.graph.Layout;

/** A deterministic model as tables for {@link MoveKernel}. */
final class MoveTables {
  /** Predecessors come in groups of this many, the last filled up with repeats. */
  static final int GROUP = 4;

  /**
   * Each of the layout's orders, backward and then forward. A sweep takes only the moves to states
   * that it has already visited, so the two sweeps of an order take every move once.
   */
  final List<MoveList> sweeps;

  /** The cycles of one or two states, each once; empty if every state can stay. */
  final MoveList cycles;

  /** Addresses. Those of a slot start at its {@link #firstPredecessor}. */
  final int[] predecessors;

  final int[] firstPredecessor;

  private final Layout layout;
  private final LaneType type;
  private final int parts;

  /** Makes tables for rows of {@code parts} vectors, each part being a model of its own. */
  MoveTables(Structure structure, LaneType type, int parts) {
    this.layout = structure.layout();
    this.type = type;
    this.parts = parts;
    Graph graph = structure.successors();
    sweeps = layout.wavefronts.stream().map(rows -> sweep(graph, rows)).toList();
    boolean allStay = Arrays.stream(layout.stateOfRow).allMatch(s -> canStay(structure.mdp(), s));
    cycles =
        list(
            allStay ? new int[0] : layout.lengthwise,
            (partners, state) -> addPartners(structure, partners, state));
    firstPredecessor = new int[graph.nodes() * parts + 1];
    predecessors = listPredecessors(graph.reversed());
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
    if (canStay(structure.mdp(), state)) {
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

  private static boolean canStay(Mdp mdp, int state) {
    for (int choice = mdp.firstChoice(state); choice < mdp.endChoice(state); choice++) {
      if (mdp.target(mdp.firstTransition(choice)) == state) {
        return true;
      }
    }
    return false;
  }

  private MoveList list(int[] rows, Graph.Neighbours moves) {
    var from = new IntArrayList(rows.length * parts);
    var to = new LongArrayList(rows.length * parts);
    var targets = new IntArrayList();
    for (int row : rows) {
      int state = layout.stateOfRow[row];
      targets.clear();
      moves.addTo(targets, state);
      for (int k = 0; k < targets.size(); k += 2) {
        int second = targets.getInt(Math.min(k + 1, targets.size() - 1));
        for (int part = 0; part < parts; part++) {
          from.add(address(state, part));
          to.add(LaneType.pack(address(targets.getInt(k), part), address(second, part)));
        }
      }
    }
    if (from.size() % 2 == 1) {
      from.add(from.topInt());
      to.add(to.topLong());
    }
    return new MoveList(from.toIntArray(), to.toLongArray());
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
