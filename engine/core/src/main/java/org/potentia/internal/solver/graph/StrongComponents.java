package org.potentia.internal.solver.graph;

/** A graph's strongly connected components, numbered so that no edge leads to a higher number. */
public final class StrongComponents {
  private final int[] component;
  private final int count;

  public StrongComponents(Graph graph) {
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

  public int of(int node) {
    return component[node];
  }
}
