package org.potentia.internal.solver.graph;

import java.util.Arrays;

/**
 * Finds strongly connected components by Tarjan's algorithm, without recursion or allocation. They
 * are numbered so that no edge leads to a higher number.
 */
public final class Tarjan {
  /** Each node's component. */
  public final int[] component;

  /** The nodes by component. Within one, a node tends to come after those that it leads to. */
  public final int[] members;

  /** Where each component starts in {@link #members}, then the number of nodes. */
  public final int[] firstMember;

  private final int[] visit;
  private final int[] lowest;
  private final int[] nextEdge;
  private final int[] path;
  private final int[] open;

  public Tarjan(int nodes) {
    component = new int[nodes];
    members = new int[nodes];
    firstMember = new int[nodes + 1];
    visit = new int[nodes];
    lowest = new int[nodes];
    nextEdge = new int[nodes];
    path = new int[nodes];
    open = new int[nodes];
  }

  /** Searches a graph in compressed rows, and returns the number of components. */
  public int search(int[] first, int[] heads) {
    return search(visit.length, first, heads);
  }

  /** Likewise, for a graph that may have fewer nodes than there is room for. */
  public int search(int nodes, int[] first, int[] heads) {
    Arrays.fill(component, 0, nodes, -1);
    Arrays.fill(visit, 0, nodes, 0);
    int count = 0;
    int placed = 0;
    int visits = 0;
    int opened = 0;
    for (int root = 0; root < nodes; root++) {
      path[0] = root;
      for (int depth = visit[root] == 0 ? 0 : -1; depth >= 0; ) {
        int node = path[depth];
        if (visit[node] == 0) {
          visit[node] = ++visits;
          lowest[node] = visits;
          nextEdge[node] = first[node];
          open[opened++] = node;
        }
        int unseen = nextUnseen(node, first[node + 1], heads);
        if (unseen >= 0) {
          path[++depth] = unseen;
          continue;
        }
        depth--;
        if (lowest[node] == visit[node]) {
          while (component[node] < 0) {
            members[placed] = open[--opened];
            component[members[placed++]] = count;
          }
          firstMember[++count] = placed;
        }
      }
    }
    return count;
  }

  /** Passes the node's edges to nodes already seen, and returns the head of the next, or -1. */
  private int nextUnseen(int node, int end, int[] heads) {
    for (int edge = nextEdge[node]; edge < end; edge++) {
      int head = heads[edge];
      if (visit[head] == 0) {
        nextEdge[node] = edge;
        return head;
      }
      if (component[head] < 0) {
        lowest[node] = Math.min(lowest[node], lowest[head]);
      }
    }
    return -1;
  }
}
