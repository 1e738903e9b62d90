package org.potentia.internal.solver.graph;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import org.potentia.internal.model.CountingSort;
import org.potentia.model.Mdp;

/** A directed graph without loops or repeated edges, in compressed rows. */
public final class Graph {
  private final int[] first;
  private final int[] heads;

  private Graph(int[] first, int[] heads) {
    this.first = first;
    this.heads = heads;
  }

  /** Lists a node's neighbours, in any order and with any repeats. */
  public interface Neighbours {
    void addTo(IntArrayList list, int node);
  }

  public static Graph of(int nodes, Neighbours neighbours) {
    int[] first = new int[nodes + 1];
    int[] seenFrom = new int[nodes];
    Arrays.fill(seenFrom, -1);
    var heads = new IntArrayList(nodes);
    var listed = new IntArrayList();
    for (int node = 0; node < nodes; node++) {
      listed.clear();
      neighbours.addTo(listed, node);
      seenFrom[node] = node;
      for (int i = 0; i < listed.size(); i++) {
        int head = listed.getInt(i);
        if (seenFrom[head] != node) {
          seenFrom[head] = node;
          heads.add(head);
        }
      }
      first[node + 1] = heads.size();
      Arrays.sort(heads.elements(), first[node], first[node + 1]);
    }
    return new Graph(first, heads.toIntArray());
  }

  /** From each state to the others that one step can reach. */
  public static Graph successors(Mdp mdp) {
    return of(
        mdp.stateCount(),
        (list, state) -> {
          int end = mdp.endTransition(mdp.endChoice(state) - 1);
          for (int t = mdp.firstTransition(mdp.firstChoice(state)); t < end; t++) {
            list.add(mdp.target(t));
          }
        });
  }

  public int nodes() {
    return first.length - 1;
  }

  public int degree(int node) {
    return first[node + 1] - first[node];
  }

  /** A node's neighbours are numbered from 0, in ascending order. */
  public int neighbour(int node, int index) {
    return heads[first[node] + index];
  }

  public boolean hasEdge(int tail, int head) {
    return Arrays.binarySearch(heads, first[tail], first[tail + 1], head) >= 0;
  }

  public void addNeighbours(IntArrayList list, int node) {
    list.addElements(list.size(), heads, first[node], degree(node));
  }

  /** Has the search find this graph's components, and returns their number. */
  int searchWith(Tarjan tarjan) {
    return tarjan.search(first, heads);
  }

  /** Picks edges. */
  public interface EdgeTest {
    boolean test(int tail, int head);
  }

  public Graph filtered(EdgeTest kept) {
    return of(
        nodes(),
        (list, node) -> {
          addNeighbours(list, node);
          list.removeIf(head -> !kept.test(node, head));
        });
  }

  /** The greatest distance from the nearest root to a node that some root reaches. */
  public int depthFrom(int[] roots) {
    int[] distance = new int[nodes()];
    Arrays.fill(distance, -1);
    var reached = new IntArrayList(roots);
    reached.forEach(root -> distance[root] = 0);
    for (int i = 0; i < reached.size(); i++) {
      int node = reached.getInt(i);
      for (int edge = first[node]; edge < first[node + 1]; edge++) {
        if (distance[heads[edge]] < 0) {
          distance[heads[edge]] = distance[node] + 1;
          reached.add(heads[edge]);
        }
      }
    }
    return distance[reached.topInt()];
  }

  public Graph reversed() {
    int[] tails = new int[heads.length];
    for (int node = 0; node < nodes(); node++) {
      Arrays.fill(tails, first[node], first[node + 1], node);
    }
    var byHead = new CountingSort(nodes(), heads.length, edge -> heads[edge]);
    return new Graph(byHead.first, byHead.pick(tails));
  }

  /** With every edge in both directions. */
  Graph undirected() {
    Graph back = reversed();
    if (Arrays.equals(first, back.first) && Arrays.equals(heads, back.heads)) {
      return this;
    }
    return of(
        nodes(),
        (list, node) -> {
          addNeighbours(list, node);
          back.addNeighbours(list, node);
        });
  }
}
