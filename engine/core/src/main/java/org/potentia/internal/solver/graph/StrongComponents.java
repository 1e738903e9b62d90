package org.potentia.internal.solver.graph;

import org.potentia.internal.model.CountingSort;

/** A graph's strongly connected components, numbered so that no edge leads to a higher number. */
public final class StrongComponents {
  private final Graph graph;
  private final int[] component;
  private final int count;

  public StrongComponents(Graph graph) {
    this.graph = graph;
    var tarjan = new Tarjan(graph.nodes());
    count = graph.searchWith(tarjan);
    component = tarjan.component;
  }

  public int count() {
    return count;
  }

  /** The size of the largest. */
  public int largest() {
    int[] sizes = new int[count()];
    int largest = 0;
    for (int number : component) {
      largest = Math.max(largest, ++sizes[number]);
    }
    return largest;
  }

  /** By component, the most others that a path from it enters. */
  public int[] heights() {
    int[] heights = new int[count];
    for (int node : new CountingSort(count, component.length, this::of).members) {
      int own = component[node];
      for (int k = 0; k < graph.degree(node); k++) {
        int next = component[graph.neighbour(node, k)];
        heights[own] = Math.max(heights[own], next == own ? 0 : heights[next] + 1);
      }
    }
    return heights;
  }

  public int of(int node) {
    return component[node];
  }
}
