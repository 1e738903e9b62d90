package org.potentia.internal.solver.evaluation;

import static org.potentia.internal.lanes.FloatOps.below;
import static org.potentia.internal.lanes.FloatOps.load;
import static org.potentia.internal.lanes.FloatOps.loadAt;
import static org.potentia.internal.lanes.FloatOps.loadHigh;
import static org.potentia.internal.lanes.FloatOps.loadLow;
import static org.potentia.internal.lanes.FloatOps.maxPositive;
import static org.potentia.internal.lanes.FloatOps.multiplyAdd;
import static org.potentia.internal.lanes.FloatOps.splat;
import static org.potentia.internal.lanes.FloatOps.store;
import static org.potentia.internal.lanes.FloatOps.storeAt;
import static org.potentia.internal.lanes.FloatOps.storeLow;

import java.lang.foreign.MemorySegment;
import jdk.incubator.vector.FloatVector;
import org.potentia.internal.lanes.LaneArray;

/**
 * Weights have the discount and the self-loop folded in, so that a backup is one sum. A row's own
 * entry holds its reward's part.
 */
final class FloatChainKernel implements ChainKernel {
  /** A weight this close to 0 or 1 is a sum of shares that add up to it. */
  private static final double WHOLE = 1e-14;

  private final ChainTable table;
  private final double gamma;
  private final LaneArray values;
  private final LaneArray gauges;
  private final LaneArray weights;
  private LaneArray chosen;

  FloatChainKernel(ChainTable table, double gamma, LaneArray values, LaneArray gauges) {
    this.table = table;
    this.gamma = gamma;
    this.values = values;
    this.gauges = gauges;
    weights = new LaneArray(values.type(), table.addresses.length, values.width());
    chosen = weights;
  }

  @Override
  public boolean weigh(StochasticPolicy policy, LaneArray rewards) {
    chosen = policy.probabilities;
    weights.clear();
    MemorySegment p = chosen.memory();
    MemorySegment w = weights.memory();
    MemorySegment r = rewards.memory();
    long[] transitions = table.transitions;
    for (int t = 0; t < transitions.length; t++) {
      FloatVector share = splat((float) table.probabilities[t]);
      storeLow(
          multiplyAdd(loadHigh(p, transitions[t]), share, loadLow(w, transitions[t])),
          w,
          transitions[t]);
    }
    int[] addresses = table.addresses;
    FloatVector later = splat((float) gamma);
    FloatVector now = splat((float) (1 - gamma));
    FloatVector mixed = splat(0);
    for (int turn = 0, rows = table.rows(); turn < rows; turn++) {
      int own = table.firstEntry[turn];
      FloatVector leaving = splat(0);
      for (int at = own; (addresses[at++] & ChainTable.LAST) == 0; ) {
        FloatVector weight = load(w, at);
        leaving = leaving.add(weight);
        mixed = maxPositive(mixed, splat(1).sub(weight).mul(weight));
      }
      FloatVector factor = splat(1).div(multiplyAdd(later, leaving, now));
      store(loadAt(r, addresses[own] & ~ChainTable.LAST).mul(now).mul(factor), w, own);
      factor = factor.mul(later);
      for (int at = own; (addresses[at++] & ChainTable.LAST) == 0; ) {
        store(load(w, at).mul(factor), w, at);
      }
    }
    return below(splat((float) WHOLE), mixed) == 0;
  }

  @Override
  public void sweep(boolean backward) {
    MemorySegment x = values.memory();
    MemorySegment w = weights.memory();
    int[] firstEntry = table.firstEntry;
    int[] addresses = table.addresses;
    int rows = table.rows();
    boolean reversed = backward && !table.oneWay;
    FloatVector change = splat(0);
    // A load before the loop lets the compiler drop the checks on the memory from within it.
    load(x, 0);
    for (int i = 0; i < rows; i++) {
      int at = firstEntry[reversed ? rows - 1 - i : i];
      int own = addresses[at] & ~ChainTable.LAST;
      FloatVector sum = load(w, at);
      for (int address = addresses[at]; (address & ChainTable.LAST) == 0; ) {
        address = addresses[++at];
        sum = multiplyAdd(load(w, at), loadAt(x, address & ~ChainTable.LAST), sum);
      }
      change = maxPositive(change, loadAt(x, own).sub(sum).abs());
      storeAt(sum, x, own);
    }
    store(change, gauges.memory(), ResponseArrays.CHANGE);
  }

  @Override
  public void expect(LaneArray numbers, LaneArray expected) {
    MemorySegment p = chosen.memory();
    MemorySegment x = numbers.memory();
    MemorySegment out = expected.memory();
    for (int turn = 0, t = 0; turn < table.rows(); turn++) {
      FloatVector sum = splat(0);
      for (int end = table.firstTransition[turn + 1]; t < end; t++) {
        FloatVector share =
            loadHigh(p, table.transitions[t]).mul(splat((float) table.probabilities[t]));
        sum = multiplyAdd(share, loadAt(x, table.targets[t]), sum);
      }
      storeAt(sum, out, table.addresses[table.firstEntry[turn]] & ~ChainTable.LAST);
    }
  }

  /** With one outcome, the expected number of the next row is that row's number. */
  @Override
  public void findSuccessors(LaneArray rowNumbers, LaneArray successors) {
    expect(rowNumbers, successors);
  }
}
