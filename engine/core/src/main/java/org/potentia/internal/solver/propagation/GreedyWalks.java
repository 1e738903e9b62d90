package org.potentia.internal.solver.propagation;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.function.IntPredicate;
import org.potentia.internal.lanes.LaneArray;
import org.potentia.internal.solver.Structure;
import org.potentia.internal.solver.graph.Graph;

/**
 * Follows one lane's greedy policy until it closes a cycle, which can then be valued in closed
 * form: a step of Howard's policy iteration, for those states alone. A policy attains that value,
 * so it is safe whichever cycle is found.
 *
 * <p>Walks start where values rose most, since a cycle that is better than its values say raises
 * them on every lap, and the states that lead to it by less.
 */
final class GreedyWalks {
  /** The fewest rows, on average, for each walk of a lane. */
  private static final int LEAST_RANGE = 16;

  /** The ranges of a batch's first round, and the fewest of any, if the rows are enough. */
  private static final int FEWEST_RANGES = 8;

  /** The ranges double if more than one walk in this many finds a better cycle. */
  private static final int WALKS_PER_FIND = 4;

  /** A step of a walk costs about as much as a turn does for this many slots. */
  private static final int STEP_COST = 4;

  private final Successors successors;
  private final MoveKernel kernel;
  private final LaneArray values;
  private final CycleTaker taker;

  /** The values when last {@linkplain #watch watched}. */
  private final LaneArray before;

  /** Two rows for each range: see {@link MoveKernel#findGreatestRise}. */
  private final LaneArray rises;

  private final int[] path;

  /** By row, the {@link #clock} at its last visit. */
  private final long[] visited;

  /** Counts the steps of all walks. */
  private long clock = 1;

  /** Each lane walks once from each of this many ranges of rows. */
  private int ranges;

  interface CycleTaker {
    /**
     * Takes a walk whose rows from {@code entry} on are a cycle. Returns whether that is better.
     */
    boolean take(int lane, int[] path, int entry, int end);
  }

  /** The rows to which each row can move, in compressed form. */
  static final class Successors {
    private final int[] first;
    private final int[] rows;

    Successors(Structure structure, Graph graph, IntPredicate stays) {
      int[] stateOfRow = structure.stateOfRow();
      var list = new IntArrayList();
      first = new int[graph.nodes() + 1];
      for (int row = 0; row < graph.nodes(); row++) {
        int state = stateOfRow[row];
        if (stays.test(state)) {
          list.add(row);
        }
        for (int k = 0; k < graph.degree(state); k++) {
          list.add(structure.row(graph.neighbour(state, k)));
        }
        first[row + 1] = list.size();
      }
      rows = list.toIntArray();
    }
  }

  GreedyWalks(Successors successors, MoveKernel kernel, LaneArray values, CycleTaker taker) {
    this.successors = successors;
    this.kernel = kernel;
    this.taker = taker;
    this.values = values;
    before = values.blank();
    rises = new LaneArray(values.type(), 2 * mostRanges(), values.width());
    path = new int[values.rows()];
    visited = new long[values.rows()];
  }

  /** Forgets the previous batch. */
  void restart() {
    ranges = fewestRanges();
  }

  /** Notes the values, from which the next round measures their rise. */
  void watch() {
    before.copyFrom(values);
  }

  /**
   * Walks in every lane that rose, and returns after how many turns to walk again, so that walks
   * get at most about half the time. The next round has more walks if many of these found a better
   * cycle, and fewer if not.
   */
  int round() {
    for (int range = 0; range < ranges; range++) {
      kernel.findGreatestRise(
          values, before, firstRow(range), firstRow(range + 1), rises, 2 * range);
    }
    long began = clock;
    int walks = 0;
    int found = 0;
    for (int lane = 0; lane < values.width(); lane++) {
      long laneBegan = clock;
      for (int range = 0; range < ranges; range++) {
        if (rises.get(2 * range, lane) > 0) {
          walks++;
          int start = firstRow(range) + (int) rises.get(2 * range + 1, lane);
          found += walk(start, lane, laneBegan) ? 1 : 0;
        }
      }
    }
    int wanted = found > walks / WALKS_PER_FIND ? 2 * ranges : ranges / 2;
    ranges = Math.clamp(wanted, fewestRanges(), mostRanges());
    return 1 + (int) ((clock - began) * STEP_COST / values.slots());
  }

  private int fewestRanges() {
    return Math.min(FEWEST_RANGES, mostRanges());
  }

  private int mostRanges() {
    return Math.ceilDiv(values.rows(), LEAST_RANGE);
  }

  private int firstRow(int range) {
    return (int) ((long) range * values.rows() / ranges);
  }

  /** Walks to a row that the lane has visited in this round. True if that closes a better cycle. */
  private boolean walk(int start, int lane, long laneBegan) {
    long began = clock;
    int length = 0;
    int row = start;
    while (visited[row] < laneBegan) {
      visited[row] = began + length;
      path[length++] = row;
      row = bestSuccessor(row, lane);
    }
    clock += length;
    return visited[row] >= began && taker.take(lane, path, (int) (visited[row] - began), length);
  }

  /** Values are not negative, so their bits order as they do, and no branch is needed. */
  private int bestSuccessor(int row, int lane) {
    long best = -1;
    int choice = row;
    for (int k = successors.first[row]; k < successors.first[row + 1]; k++) {
      int next = successors.rows[k];
      long bits = Double.doubleToRawLongBits(values.get(next, lane));
      long better = (best - bits) >> 63;
      choice ^= (choice ^ next) & (int) better;
      best ^= (best ^ bits) & better;
    }
    return choice;
  }
}
