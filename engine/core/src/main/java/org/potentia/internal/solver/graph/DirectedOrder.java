package org.potentia.internal.solver.graph;

import static org.potentia.internal.model.CountingSort.sorted;

import it.unimi.dsi.fastutil.ints.IntArrayFIFOQueue;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.List;

/**
 * Orders for Gauss-Seidel sweeps that go against the direction of travel, as values do. A {@link
 * StateOrder}'s wavefronts ignore direction, and can need a sweep for each one-way move of a path.
 *
 * <p>A strongly connected component comes after those that it leads to. Its states go by their
 * distance to a root, and those at one distance in reverse topological order.
 */
public final class DirectedOrder {
  private final Graph successors;
  private final Graph predecessors;
  private final StrongComponents components;
  private final StateOrder layout;

  /** By component, the most others that a path from it enters. */
  private final int[] height;

  public DirectedOrder(
      Graph successors, Graph predecessors, StrongComponents components, StateOrder layout) {
    this.successors = successors;
    this.predecessors = predecessors;
    this.components = components;
    this.layout = layout;
    height = components.heights();
  }

  /** The rows in two orders, whose roots lie by the layout's landmarks, each then reversed. */
  public List<int[]> sweeps() {
    int[] first = towardFirstOf(layout.wavefronts.get(1));
    int[] second = towardFirstOf(layout.wavefronts.get(3));
    return List.of(
        first, IntArrays.reverse(first.clone()), second, IntArrays.reverse(second.clone()));
  }

  /** The order in which a component's root is the first of its states among these rows. */
  private int[] towardFirstOf(int[] rows) {
    int[] states = Arrays.stream(rows).map(row -> layout.stateOfRow[row]).toArray();
    int[] distance = distancesToRoots(states);
    var level =
        new StrongComponents(
            Graph.of(
                states.length,
                (list, state) -> {
                  for (int k = 0; k < successors.degree(state); k++) {
                    if (distance[successors.neighbour(state, k)] == distance[state]) {
                      list.add(successors.neighbour(state, k));
                    }
                  }
                }));
    int[] order = sorted(sorted(states, level::of), state -> distance[state]);
    return Arrays.stream(sorted(order, state -> height[components.of(state)]))
        .map(state -> layout.rowOfState[state])
        .toArray();
  }

  private int[] distancesToRoots(int[] states) {
    int[] distance = new int[states.length];
    Arrays.fill(distance, -1);
    var queue = new IntArrayFIFOQueue();
    for (int root : states) {
      if (distance[root] < 0) {
        distance[root] = 0;
        queue.enqueue(root);
      }
      while (!queue.isEmpty()) {
        int state = queue.dequeueInt();
        for (int k = 0; k < predecessors.degree(state); k++) {
          int previous = predecessors.neighbour(state, k);
          if (distance[previous] < 0 && components.of(previous) == components.of(state)) {
            distance[previous] = distance[state] + 1;
            queue.enqueue(previous);
          }
        }
      }
    }
    return distance;
  }
}
