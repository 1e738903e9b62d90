package org.potentia.internal.solver.limit.gain;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.potentia.internal.lanes.LaneType;
import org.potentia.internal.solver.Structure;
import org.potentia.internal.solver.limit.Drifts;
import org.potentia.internal.solver.limit.EndComponents;
import org.potentia.internal.solver.limit.gain.PreciseIteration.Option;
import org.potentia.internal.solver.limit.series.LaurentSeries;
import org.potentia.internal.solver.limit.series.VeinottIteration;
import org.potentia.internal.solver.policy.Greedy;
import org.potentia.model.Mdp;

/** Bounds the gains of one sample's end components by policy iteration, where sweeps are slow. */
final class GainPolicyIteration {
  /** Times above this may have overflowed on the way. */
  private static final double LONGEST_TIME = 1e290;

  private final Structure structure;
  private final int[] stateOfRow;
  private final Mdp inner;
  private final VeinottIteration iteration;
  private final double error;
  private double[] rewards = new double[0];

  GainPolicyIteration(Structure structure) {
    this.structure = structure;
    stateOfRow = structure.stateOfRow();
    Structure within = EndComponents.inner(structure);
    inner = within.mdp();
    iteration = new VeinottIteration(within);
    error = Drifts.roundings(structure) * LaneType.SCALAR.roundoff();
  }

  /** Starts from the policy that is greedy for the potential. */
  void solve(double[] rewards, double[] potential) {
    this.rewards = rewards;
    Greedy.policy(inner, potential, iteration.improvement.policy);
    iteration.optimiseGain(rewards);
  }

  /** Narrows the bounds of the component with these rows, to the tolerance if it can. */
  void narrow(int[] rows, GainBounds bounds, int lane, double tolerance) {
    narrowByBias(rows, bounds, lane);
    LaurentSeries series = iteration.improvement.series;
    if (Arrays.stream(rows).map(row -> stateOfRow[row]).allMatch(this::isForced)) {
      double gain = series.provenGain(stateOfRow[rows[0]]);
      bounds.narrow(lane, gain, gain + 2 * series.gainError());
    }
    double enough = Math.max(tolerance, PreciseIteration.NEGLIGIBLE);
    if (bounds.width(lane) > enough) {
      precisely(rows).narrowGain(bounds, lane, enough);
    }
  }

  /** Where no state has a choice, the only policy's gain is the best, however large its bias. */
  private boolean isForced(int state) {
    return inner.endChoice(state) - inner.firstChoice(state) == 1
        && iteration.improvement.series.classes.times()[state] < LONGEST_TIME;
  }

  private PreciseIteration precisely(int[] rows) {
    int[] states = PreciseIteration.order(structure, Arrays.stream(rows).map(r -> stateOfRow[r]));
    int[] nodeOfState = new int[inner.stateCount()];
    for (int node = 0; node < states.length; node++) {
      nodeOfState[states[node]] = node;
    }
    List<List<Option>> options = new ArrayList<>();
    for (int state : states) {
      options.add(Option.all(rewards[state], inner, state, nodeOfState));
    }
    int[] policy =
        Arrays.stream(states)
            .map(s -> iteration.improvement.policy[s] - inner.firstChoice(s))
            .toArray();
    return new PreciseIteration(structure, options, policy);
  }

  /** These bounds hold whatever policy was found. */
  private void narrowByBias(int[] rows, GainBounds bounds, int lane) {
    double[] bias = iteration.improvement.series.term(LaurentSeries.BIAS);
    double least = Double.POSITIVE_INFINITY;
    double greatest = Double.NEGATIVE_INFINITY;
    for (int row : rows) {
      int state = stateOfRow[row];
      least = Math.min(least, rewards[state] + drift(state, bias, -error));
      greatest = Math.max(greatest, rewards[state] + drift(state, bias, error));
      bounds.narrow(lane, iteration.improvement.series.provenGain(state), 1);
    }
    bounds.narrow(lane, least - error, greatest + error);
  }

  /** The best expected change of the bias, each term gaining {@code lean} times its size. */
  private double drift(int state, double[] bias, double lean) {
    double best = Double.NEGATIVE_INFINITY;
    for (int choice = inner.firstChoice(state); choice < inner.endChoice(state); choice++) {
      best = Math.max(best, Drifts.drift(inner, state, choice, bias, lean));
    }
    return best;
  }
}
