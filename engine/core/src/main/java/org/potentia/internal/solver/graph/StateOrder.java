package org.potentia.internal.solver.graph;

import static org.potentia.internal.model.CountingSort.sorted;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.List;

/**
 * The order of the states in memory, and the orders in which Gauss-Seidel sweeps visit them. A
 * state's place in memory is its <em>row</em>.
 *
 * <p>Each of two orders is a <em>wavefront</em>: the levels of a breadth-first search from a
 * peripheral state, its landmark, much as in the Cuthill-McKee ordering. Values travel a long way
 * in one such sweep, and states next to each other in the order are not neighbours, so the
 * processor can overlap their backups. The landmarks come from the graph alone. On a grid they are
 * two adjacent corners, and the orders, run both ways, are the four diagonal directions.
 */
public final class StateOrder {
  /**
   * Up to this many states, rewards and values fit a 1 MiB cache. Beyond it, sweeps go by tiles.
   */
  public static final int CACHED_STATES = 6000;

  private static final int TILE_SIDE = 64;

  /** Rows lie in the first order. */
  public final int[] stateOfRow;

  public final int[] rowOfState;

  /** The rows in the first order: 0, 1, 2 and so on. */
  public final int[] lengthwise;

  /** The rows in each order, backward and then forward. */
  public final List<int[]> wavefronts;

  public final Tiles tiles;

  /** About the greatest distance between two connected states. */
  public final int diameter;

  public StateOrder(Graph successors) {
    Graph graph = successors.undirected();
    int states = graph.nodes();
    var search = new Search(graph);
    int[] along = new int[states];
    int[] across = new int[states];
    Arrays.fill(along, -1);
    int widest = 0;
    for (int state = 0; state < states; state++) {
      if (along[state] < 0) {
        search.from(state);
        search.from(search.farthest());
        search.from(search.farthest());
        widest = Math.max(widest, search.depth());
        search.copyDistances(along);
        search.from(search.farthestInStraightLine());
        search.copyDistances(across);
      }
    }
    diameter = widest;
    int side = states <= CACHED_STATES ? Integer.MAX_VALUE : TILE_SIDE;
    stateOfRow = wavefront(along, across, side);
    rowOfState = new int[states];
    for (int row = 0; row < states; row++) {
      rowOfState[stateOfRow[row]] = row;
    }
    lengthwise = new int[states];
    Arrays.setAll(lengthwise, row -> row);
    int[] crosswise = rows(wavefront(across, along, side));
    wavefronts = List.of(reversed(lengthwise), lengthwise, reversed(crosswise), crosswise);
    tiles = new Tiles(byRow(along), byRow(across), side);
  }

  private int[] byRow(int[] byState) {
    return Arrays.stream(stateOfRow).map(state -> byState[state]).toArray();
  }

  private int[] rows(int[] states) {
    Arrays.setAll(states, i -> rowOfState[states[i]]);
    return states;
  }

  private static int[] reversed(int[] rows) {
    return IntArrays.reverse(rows.clone());
  }

  private static int[] wavefront(int[] along, int[] across, int side) {
    int[] order = new int[along.length];
    Arrays.setAll(order, state -> state);
    order = sorted(sorted(order, state -> across[state]), state -> along[state]);
    return sorted(sorted(order, state -> across[state] / side), state -> along[state] / side);
  }

  /** Breadth-first search, in time linear in what it reaches. */
  private static final class Search {
    private final Graph graph;
    private final int[] reached;
    private final int[] distance;
    private final boolean[] forked;
    private final int[] merges;
    private int count;

    Search(Graph graph) {
      this.graph = graph;
      reached = new int[graph.nodes()];
      distance = new int[graph.nodes()];
      forked = new boolean[graph.nodes()];
      merges = new int[graph.nodes()];
      Arrays.fill(distance, -1);
    }

    void from(int root) {
      for (int i = 0; i < count; i++) {
        distance[reached[i]] = -1;
      }
      count = 0;
      reach(root, 0, 0);
      for (int i = 0; i < count; i++) {
        int node = reached[i];
        merges[node] += forked[node] ? 1 : 0;
        for (int k = 0; k < graph.degree(node); k++) {
          int next = graph.neighbour(node, k);
          if (distance[next] < 0) {
            reach(next, distance[node] + 1, merges[node]);
          } else if (distance[next] == distance[node] + 1) {
            forked[next] = true;
            merges[next] = Math.max(merges[next], merges[node]);
          }
        }
      }
    }

    private void reach(int node, int steps, int mergesBefore) {
      reached[count++] = node;
      distance[node] = steps;
      forked[node] = false;
      merges[node] = mergesBefore;
    }

    int farthest() {
      return reached[count - 1];
    }

    int depth() {
      return distance[farthest()];
    }

    /** A far node on the way to which few shortest paths merge: along a grid's edge, none do. */
    int farthestInStraightLine() {
      int best = reached[0];
      for (int i = 1; i < count; i++) {
        if (straightness(reached[i]) > straightness(best)) {
          best = reached[i];
        }
      }
      return best;
    }

    private int straightness(int node) {
      return distance[node] - 2 * merges[node];
    }

    void copyDistances(int[] target) {
      for (int i = 0; i < count; i++) {
        target[reached[i]] = distance[reached[i]];
      }
    }
  }
}
