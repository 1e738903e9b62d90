package org.potentia.internal.solver.limit.ranking;

import org.potentia.internal.lanes.LaneArray;
import org.potentia.internal.lanes.RowKernel;
import org.potentia.internal.solver.Batch;
import org.potentia.internal.solver.Structure;
import org.potentia.internal.solver.limit.SweepOrders;
import org.potentia.internal.solver.limit.gain.Drifts;
import org.potentia.internal.solver.limit.gain.EndComponentGain;
import org.potentia.internal.solver.limit.gain.GainBounds;
import org.potentia.internal.solver.limit.gain.GainLowerBound;
import org.potentia.internal.solver.limit.gain.LongRun;
import org.potentia.internal.solver.limit.gain.ReferenceStates;

/**
 * Finds the biases of a deterministic, connected model in all lanes at once. That spares policy
 * iteration wherever each state has a sole best move, as under most continuous rewards.
 *
 * <p>A {@link GainLowerBound} from the best cycle, charged just over the gain, ends with all drifts
 * within some ε of each other. If one move leads at every state, those moves all end in the seed's
 * cycle, and in fewer steps than there are states. So their bias is within ε for each state of the
 * values. If they lead by more than that, they are the one Blackwell-optimal policy.
 */
final class DeterministicBias {
  /** The spread of drifts that is accepted, in units of their rounding. */
  private static final double SPREAD = 16;

  private final Batch batch;
  private final SweepOrders component;
  private final Drifts drifts;
  private final ReferenceStates referenceStates;
  private final GainLowerBound lowerBound;
  private final LaneArray scratch;
  private final LaneArray shift;
  private final RowKernel rows;
  private double error;

  DeterministicBias(Batch batch) {
    Structure structure = batch.problem().structure();
    EndComponentGain.Tools tools = EndComponentGain.Tools.of(structure, batch.plan().type());
    this.batch = batch;
    component = tools.tours.getFirst();
    drifts = new Drifts(batch, tools.kernel, tools.error);
    referenceStates = new ReferenceStates(structure);
    lowerBound = new GainLowerBound(drifts, batch.values());
    scratch = batch.values().blank();
    shift = new LaneArray(scratch.type(), 2, scratch.width());
    rows = RowKernel.of(scratch.type(), scratch.width());
  }

  static boolean suits(Batch batch) {
    Structure structure = batch.problem().structure();
    return structure.mdp().isDeterministic()
        && structure.mdp().stateCount() > 1
        && structure.components().count() == 1
        && batch.plan().width() == batch.plan().type().lanes();
  }

  /**
   * Finds the {@link #biases}, and returns the lanes in which they are within the {@link #error}.
   *
   * @param nearby values that are highest near the best cycle
   * @param gainError a bound on the error of the batch's values
   */
  long find(int lanes, LaneArray nearby, double gainError) {
    lowerBound.plant(component, lane -> referenceStates.nearHighest(nearby, lane));
    drifts.charge(lane -> batch.values().get(0, lane) + gainError);
    long rising = -1;
    for (int left = LongRun.maxSweeps(batch.problem(), scratch.rows());
        rising != 0 && left > 0;
        left--) {
      lowerBound.sweep(component);
      rising = GainBounds.lanesWhere(lanes, lane -> drifts.greatestRise(lane) > drifts.error);
    }
    double size = 1;
    for (int lane = 0; lane < lanes; lane++) {
      shift.set(0, lane, 1);
      shift.set(1, lane, -drifts.leastValue(lane));
      size = Math.max(size, Math.min(scratch.rows(), -drifts.leastValue(lane)));
    }
    // Rankers take no negative values.
    rows.transform(lowerBound.values, shift);
    drifts.step(component.rows(), lowerBound.values, scratch, 0);
    double spread = SPREAD * (size * drifts.error + gainError);
    error = spread * scratch.rows();
    return GainBounds.lanesWhere(
        lanes, lane -> drifts.greatestDrift(lane) - drifts.leastDrift(lane) <= spread);
  }

  /** Up to a constant in each lane. */
  LaneArray biases() {
    return lowerBound.values;
  }

  double error() {
    return error;
  }
}
