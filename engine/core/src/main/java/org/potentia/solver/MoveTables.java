package org.potentia.solver;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import org.potentia.model.Mdp;

/**
 * A deterministic model as tables for {@link MoveKernel}. An <em>entry</em> is a slot and four of
 * its neighbours' slots. A state with more neighbours has several entries, and one with fewer
 * repeats a neighbour: taking a maximum in parts, or twice, changes nothing.
 */
final class MoveTables {
  static final int NEIGHBOURS = 4;
  static final int ENTRY = 1 + NEIGHBOURS;

  /** Successors, in each of the layout's two orders. */
  final int[] lengthwise;

  final int[] crosswise;

  /** Predecessors, by slot. A slot's entries start at its {@link #firstPredecessor}. */
  final int[] predecessors;

  final int[] firstPredecessor;

  /** With whom each state can form a cycle of one or two; empty if every state can stay. */
  final int[] partners;

  private final Layout layout;
  private final int parts;

  /** Makes tables for rows of {@code parts} vectors, each part being a model of its own. */
  MoveTables(Structure structure, int parts) {
    this.layout = structure.layout();
    this.parts = parts;
    Mdp mdp = structure.mdp();
    Graph successors = structure.successors();
    int[] rows = layout.lengthwise;
    lengthwise = entries(rows, successors::addNeighbours);
    crosswise = entries(layout.crosswise, successors::addNeighbours);
    int[] reversed = entries(rows, successors.reversed()::addNeighbours);
    predecessors = Arrays.equals(reversed, lengthwise) ? lengthwise : reversed;
    firstPredecessor = new int[rows.length * parts + 1];
    for (int entry = 0; entry < predecessors.length; entry += ENTRY) {
      firstPredecessor[predecessors[entry] + 1] += ENTRY;
    }
    for (int slot = 1; slot < firstPredecessor.length; slot++) {
      firstPredecessor[slot] += firstPredecessor[slot - 1];
    }
    boolean allStay = Arrays.stream(rows).allMatch(state -> canStay(mdp, state));
    partners =
        allStay ? new int[0] : entries(rows, (list, state) -> addPartners(structure, list, state));
  }

  private static void addPartners(Structure structure, IntArrayList list, int state) {
    if (canStay(structure.mdp(), state)) {
      list.add(state);
      return;
    }
    Graph successors = structure.successors();
    for (int k = 0; k < successors.degree(state); k++) {
      if (successors.hasEdge(successors.neighbour(state, k), state)) {
        list.add(successors.neighbour(state, k));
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

  private int[] entries(int[] rows, Graph.Neighbours neighbours) {
    var table = new IntArrayList(rows.length * parts * ENTRY);
    var listed = new IntArrayList();
    for (int row : rows) {
      listed.clear();
      neighbours.addTo(listed, layout.stateOfRow[row]);
      for (int part = 0; part < parts; part++) {
        for (int first = 0; first < listed.size(); first += NEIGHBOURS) {
          table.add(row * parts + part);
          for (int k = first; k < first + NEIGHBOURS; k++) {
            int state = listed.getInt(Math.min(k, listed.size() - 1));
            table.add(layout.rowOfState[state] * parts + part);
          }
        }
      }
    }
    return table.toIntArray();
  }
}
