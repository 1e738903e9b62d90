package org.potentia.internal.solver.propagation;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import org.potentia.internal.lanes.LaneArray;
import org.potentia.internal.solver.Structure;
import org.potentia.internal.solver.graph.Graph;
import org.potentia.internal.solver.policy.CycleValue;

/**
 * Follows one lane's greedy policy until it closes a cycle, values that cycle in closed form, and
 * raises the path to it: a step of Howard's policy iteration, for those states alone. A policy
 * attains these values, so they are safe whichever cycle is found.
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

  private final Successors successors;
  private final MoveKernel kernel;
  private final double gamma;
  private final LaneArray rewards;
  private final LaneArray values;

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

  /** The rows to which each row can move, itself included, in compressed form. */
  static final class Successors {
    private final int[] first;
    private final int[] rows;

    Successors(Structure structure) {
      Graph graph = structure.successors();
      int[] stateOfRow = structure.stateOfRow();
      var list = new IntArrayList();
      first = new int[graph.nodes() + 1];
      for (int row = 0; row < graph.nodes(); row++) {
        int state = stateOfRow[row];
        if (Cycles.canStay(structure.mdp(), state)) {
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

  GreedyWalks(
      Successors successors, MoveKernel kernel, double gamma, LaneArray rewards, LaneArray values) {
    this.successors = successors;
    this.kernel = kernel;
    this.gamma = gamma;
    this.rewards = rewards;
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
   * Walks in every lane that rose, and returns the number of steps. The next round has more walks
   * if many of these found a better cycle, and fewer if not.
   */
  long round() {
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
    return clock - began;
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

  /**
   * Walks to a row that the lane has visited in this round. If that closes a cycle which is better
   * than its values say, raises the path and returns true.
   */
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
    if (visited[row] < began) {
      return false;
    }
    int entry = (int) (visited[row] - began);
    double value = CycleValue.of(rewards, lane, gamma, path, entry, length);
    // A cycle that was valued before can seem better by rounding, and every sweep would pass it on.
    double rounding =
        (1 + Math.min(length - entry, 1 / (1 - gamma)) / 2) * values.type().roundoff();
    if (value <= values.get(row, lane) * (1 + rounding)) {
      return false;
    }
    values.set(row, lane, value);
    for (int step = length - 1; step >= 0; step--) {
      value = raise(path[step], lane, (1 - gamma) * rewards.get(path[step], lane) + gamma * value);
    }
    return true;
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

  /** Returns the larger of the offer and the row's value, which the row then holds. */
  private double raise(int row, int lane, double offer) {
    double value = Math.max(offer, values.get(row, lane));
    values.set(row, lane, value);
    return value;
  }
}
