package org.potentia.internal.solver.evaluation;

import static org.potentia.internal.lanes.FloatOps.below;
import static org.potentia.internal.lanes.FloatOps.load;
import static org.potentia.internal.lanes.FloatOps.loadAt;
import static org.potentia.internal.lanes.FloatOps.loadHigh;
import static org.potentia.internal.lanes.FloatOps.loadLow;
import static org.potentia.internal.lanes.FloatOps.multiplyAdd;
import static org.potentia.internal.lanes.FloatOps.splat;
import static org.potentia.internal.lanes.FloatOps.store;
import static org.potentia.internal.lanes.FloatOps.storeAt;
import static org.potentia.internal.lanes.FloatOps.storeLow;
import static org.potentia.internal.solver.evaluation.EliminationTable.END;
import static org.potentia.internal.solver.evaluation.EliminationTable.IN_PANEL;

import java.lang.foreign.MemorySegment;
import jdk.incubator.vector.FloatVector;
import org.potentia.internal.lanes.LaneArray;
import org.potentia.internal.lanes.LaneType;
import org.potentia.internal.solver.policy.StateDistributions;

/** A pivot is the sum of what leaves its state (Grassmann, Taksar and Heyman, 1985). */
final class FloatEliminationKernel implements EliminationKernel {
  private final EliminationTable table;

  /** By position: the row in hand, which is zero between rows; and the solution. */
  private final LaneArray row;

  private final LaneArray solution;

  /** Divided by the pivots. A row's end holds the share that leaks or leaves the component. */
  private final LaneArray upper;

  /** A row's end holds 1 over its pivot. Only long runs need them; otherwise one slot takes all. */
  private final LaneArray lower;

  private final int lowerMask;

  // How far factoring has come in the table's lists.
  private int nextTransition;
  private int nextLower;

  FloatEliminationKernel(LaneType type, EliminationTable table, boolean forLongRuns) {
    this.table = table;

    row = new LaneArray(type, table.rows.length, type.lanes());
    solution = row.blank();
    upper = new LaneArray(type, table.slots, type.lanes());
    lower = new LaneArray(type, forLongRuns ? table.lower.length : 1, type.lanes());
    lowerMask = forLongRuns ? -1 : 0;
    ResponseArrays.fill(upper, 0, 1);
  }

  @Override
  public void evaluate(
      StochasticPolicy policy, double gamma, double leak, LaneArray rewards, LaneArray values) {
    MemorySegment x = solution.memory();
    MemorySegment r = rewards.memory();
    int[] rows = table.rows;
    for (int at = 0; at < rows.length; at++) {
      store(load(r, rows[at]).mul(splat((float) leak)), x, at);
    }
    nextTransition = 0;
    nextLower = 0;
    int from = 0;
    for (int to : table.ends) {
      factor(policy.probabilities, gamma, leak, from, to);
      substitute(from, to, values);
      from = to;
    }
  }

  /** Also carries the solution forward. */
  private void factor(LaneArray policy, double gamma, double leak, int from, int to) {
    MemorySegment p = policy.memory();
    MemorySegment w = row.memory();
    MemorySegment x = solution.memory();
    MemorySegment u = upper.memory();
    MemorySegment l = lower.memory();
    long[] transitions = table.transitions;
    double[] probabilities = table.probabilities;
    long[] earlier = table.lower;
    int[] later = table.upper;
    int[] firstUpper = table.firstUpper;
    int[] firstFactor = table.firstFactor;
    int[] strides = table.strides;
    int mask = lowerMask;
    int t = nextTransition;
    int k = nextLower;
    FloatVector zero = splat(0);
    // Loads before the loop let the compiler drop the checks on the memory from within it.
    load(w, 0);
    load(u, 0);
    for (int position = from; position < to; position++, t++, k++) {
      for (long move = transitions[t]; move != END; move = transitions[++t]) {
        FloatVector share = splat((float) (gamma * probabilities[t]));
        storeLow(multiplyAdd(loadHigh(p, move), share, loadLow(w, move)), w, move);
      }
      FloatVector exit = splat((float) leak);
      FloatVector sum = load(x, position);
      for (long move = earlier[k]; move != END; move = earlier[++k]) {
        int source = (int) ((move & ~IN_PANEL) >>> Integer.SIZE);
        int at = firstUpper[source];
        int factor = firstFactor[source];
        int stride = strides[source];
        int column = (int) move;
        FloatVector a = loadAt(w, column);
        storeAt(zero, w, column);
        store(a, l, k & mask);
        sum = multiplyAdd(a, loadAt(x, column), sum);
        if ((move & IN_PANEL) == 0) {
          for (int address = later[at]; address != END; address = later[++at], factor += stride) {
            storeAt(multiplyAdd(a, loadAt(u, factor), loadAt(w, address)), w, address);
          }
          exit = multiplyAdd(a, loadAt(u, factor), exit);
          continue;
        }
        // The last row's first factor is the panel's sixteenth.
        FloatVector b = multiplyAdd(a, loadAt(u, factor, -15), loadAt(w, column, 1));
        FloatVector c = multiplyAdd(a, loadAt(u, factor, -11), loadAt(w, column, 2));
        FloatVector d = multiplyAdd(a, loadAt(u, factor, -7), loadAt(w, column, 3));
        c = multiplyAdd(b, loadAt(u, factor, -10), c);
        d = multiplyAdd(c, loadAt(u, factor, -5), multiplyAdd(b, loadAt(u, factor, -6), d));
        storeAt(zero, w, column, 1);
        storeAt(zero, w, column, 2);
        storeAt(zero, w, column, 3);
        store(b, l, ++k & mask);
        store(c, l, ++k & mask);
        store(d, l, ++k & mask);
        sum = multiplyAdd(b, loadAt(x, column, 1), sum);
        sum = multiplyAdd(d, loadAt(x, column, 3), multiplyAdd(c, loadAt(x, column, 2), sum));
        for (int address = later[at]; address != END; address = later[++at], factor += stride) {
          storeAt(addColumn(a, b, c, d, u, factor, loadAt(w, address)), w, address);
        }
        exit = addColumn(a, b, c, d, u, factor, exit);
      }
      store(zero, w, position);
      FloatVector pivot = exit;
      int at = firstUpper[position];
      for (int j = at, address = later[j]; address != END; address = later[++j]) {
        pivot = pivot.add(loadAt(w, address));
      }
      FloatVector inverse = splat(1).div(pivot);
      int factor = firstFactor[position];
      int stride = strides[position];
      for (int address = later[at]; address != END; address = later[++at], factor += stride) {
        storeAt(loadAt(w, address).mul(inverse), u, factor);
        storeAt(zero, w, address);
      }
      storeAt(exit.mul(inverse), u, factor);
      store(inverse, l, k & mask);
      store(sum.mul(inverse), x, position);
    }
    nextTransition = t;
    nextLower = k;
  }

  /** Adds a panel's rows in their weights, given the address of the last one's factor. */
  private static FloatVector addColumn(
      FloatVector a,
      FloatVector b,
      FloatVector c,
      FloatVector d,
      MemorySegment u,
      int factor,
      FloatVector sum) {
    FloatVector half =
        multiplyAdd(b, loadAt(u, factor, -2), multiplyAdd(a, loadAt(u, factor, -3), sum));
    return multiplyAdd(d, loadAt(u, factor, 0), multiplyAdd(c, loadAt(u, factor, -1), half));
  }

  private void substitute(int from, int to, LaneArray values) {
    MemorySegment x = solution.memory();
    MemorySegment u = upper.memory();
    MemorySegment out = values.memory();
    int[] later = table.upper;
    for (int position = to - 1; position >= from; position--) {
      FloatVector sum = load(x, position);
      int at = table.firstUpper[position];
      int factor = table.firstFactor[position];
      int stride = table.strides[position];
      for (int address = later[at]; address != END; address = later[++at], factor += stride) {
        sum = multiplyAdd(loadAt(u, factor), loadAt(x, address), sum);
      }
      store(sum, x, position);
      store(sum, out, table.rows[position]);
    }
  }

  @Override
  public long findLongRun(StochasticPolicy policy, double[] start, LaneArray shares) {
    long trusted = factorUndiscounted(policy);
    MemorySegment x = solution.memory();
    int[] rows = table.rows;
    for (int at = 0; at < rows.length; at++) {
      store(splat((float) start[rows[at]]), x, at);
    }
    for (int component = table.ends.length - 1; component >= 0; component--) {
      int from = component == 0 ? 0 : table.ends[component - 1];
      int to = table.ends[component];
      spread(from, to);
      if (table.open.get(component)) {
        countVisits(from, to);
      } else {
        settle(from, to, shares);
      }
    }
    return trusted;
  }

  /** With a reward of 1 for each step, the solution is the time until a later position. */
  private long factorUndiscounted(StochasticPolicy policy) {
    MemorySegment x = solution.memory();
    for (int at = 0; at < table.rows.length; at++) {
      store(splat(1), x, at);
    }
    nextTransition = 0;
    nextLower = 0;
    for (int component = 0, from = 0; component < table.ends.length; component++) {
      int to = table.ends[component];
      factor(policy.probabilities, 1, 0, from, to);
      if (!table.open.get(component)) {
        // Nothing leaves the last position, so its pivot is 0.
        store(splat(0), x, to - 1);
        store(splat(1), lower.memory(), nextLower - 1);
      }
      from = to;
    }
    FloatVector stay = splat(0);
    for (int at = 0; at < table.rows.length; at++) {
      stay = stay.add(load(x, at));
    }
    return below(stay, splat((float) StateDistributions.LONGEST_STAY));
  }

  /** Adds to each position of a component the mass that comes by way of earlier ones. */
  private void spread(int from, int to) {
    MemorySegment x = solution.memory();
    MemorySegment u = upper.memory();
    int[] later = table.upper;
    for (int position = from; position < to; position++) {
      FloatVector mass = load(x, position);
      int at = table.firstUpper[position];
      int factor = table.firstFactor[position];
      int stride = table.strides[position];
      for (int address = later[at]; address != END; address = later[++at], factor += stride) {
        storeAt(multiplyAdd(mass, loadAt(u, factor), loadAt(x, address)), x, address);
      }
    }
  }

  /** Turns a component's mass into its visits, and passes it on to the components beyond. */
  private void countVisits(int from, int to) {
    MemorySegment x = solution.memory();
    MemorySegment l = lower.memory();
    long[] earlier = table.lower;
    int k = nextLower - 1;
    for (int position = to - 1; position >= from; position--) {
      FloatVector count = load(x, position).mul(load(l, k));
      store(count, x, position);
      while (--k >= 0 && earlier[k] != END) {
        storeLow(multiplyAdd(count, load(l, k), loadLow(x, earlier[k])), x, earlier[k]);
      }
    }
    nextLower = k + 1;
  }

  /**
   * All of a closed component's mass has come to its last position. It is shared out as the visits
   * between two to that position are.
   */
  private void settle(int from, int to, LaneArray shares) {
    MemorySegment x = solution.memory();
    store(load(x, to - 1), shares.memory(), table.rows[to - 1]);
    for (int position = from; position < to; position++) {
      store(splat(position == to - 1 ? 1 : 0), x, position);
    }
    countVisits(from, to);
    FloatVector total = splat(0);
    for (int position = from; position < to; position++) {
      total = total.add(load(x, position));
    }
    FloatVector mass = load(shares.memory(), table.rows[to - 1]);
    for (int position = from; position < to; position++) {
      store(load(x, position).div(total).mul(mass), shares.memory(), table.rows[position]);
    }
  }
}
