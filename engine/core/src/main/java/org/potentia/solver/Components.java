package org.potentia.solver;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;

/**
 * A graph's strongly connected components, by Tarjan's algorithm without recursion. They are
 * numbered so that no edge leads to a higher number.
 */
final class Components {
  private final int[] component;
  private int count;

  Components(Graph graph) {
    int nodes = graph.nodes();
    component = new int[nodes];
    Arrays.fill(component, -1);
    int[] visit = new int[nodes];
    int[] lowest = new int[nodes];
    int[] edgesDone = new int[nodes];
    var open = new IntArrayList();
    var path = new IntArrayList();
    int visits = 0;
    for (int root = 0; root < nodes; root++) {
      if (visit[root] == 0) {
        path.push(root);
      }
      while (!path.isEmpty()) {
        int node = path.topInt();
        if (visit[node] == 0) {
          visit[node] = ++visits;
          lowest[node] = visits;
          open.push(node);
        }
        if (edgesDone[node] < graph.degree(node)) {
          int next = graph.neighbour(node, edgesDone[node]);
          if (visit[next] == 0) {
            path.push(next);
            continue;
          }
          if (component[next] < 0) {
            lowest[node] = Math.min(lowest[node], lowest[next]);
          }
          edgesDone[node]++;
        } else if (lowest[path.popInt()] == visit[node]) {
          while (component[node] < 0) {
            component[open.popInt()] = count;
          }
          count++;
        }
      }
    }
  }

  int count() {
    return count;
  }

  int of(int node) {
    return component[node];
  }
}
