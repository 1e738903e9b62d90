package org.potentia.model;

import java.io.Serializable;
import java.util.Arrays;

/** O(o | action, next state) as a compressed sparse row matrix, grouped by next state. */
final class ObservationRows implements Serializable {
  /** The action of a row that serves every action with no row of its own. It sorts first. */
  static final int ANY_ACTION = -1;

  private final int[] firstRow;
  private final int[] action;
  private final int[] firstEmission;
  private final int[] observation;
  private final double[] probability;

  /** Takes ownership of the arrays. Both offset arrays end with the total count. */
  ObservationRows(
      int[] firstRow, int[] action, int[] firstEmission, int[] observation, double[] probability) {
    this.firstRow = firstRow;
    this.action = action;
    this.firstEmission = firstEmission;
    this.observation = observation;
    this.probability = probability;
  }

  /** The row that applies after the action on arriving in the state, or -1. */
  int find(int wanted, int next) {
    int first = firstRow[next];
    int end = firstRow[next + 1];
    int row = Arrays.binarySearch(action, first, end, wanted);
    if (row >= 0) {
      return row;
    }
    return first < end && action[first] == ANY_ACTION ? first : -1;
  }

  int firstEmission(int row) {
    return firstEmission[row];
  }

  int observation(int emission) {
    return observation[emission];
  }

  double probability(int emission) {
    return probability[emission];
  }
}
