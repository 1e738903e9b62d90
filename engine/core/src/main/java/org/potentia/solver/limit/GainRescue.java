package org.potentia.solver.limit;

import org.potentia.lanes.LaneType;
import org.potentia.model.Mdp;
import org.potentia.solver.Structure;
import org.potentia.solver.policy.Greedy;

/** Brackets the gains of one sample's end components by policy iteration, where sweeps are slow. */
final class GainRescue {
  private final int[] stateOfRow;
  private final Mdp inner;
  private final SeriesIteration iteration;
  private final double error;
  private double[] rewards = new double[0];

  GainRescue(Structure structure) {
    stateOfRow = structure.stateOfRow();
    inner = structure.once(GainRescue.class, Mdp.class, EndComponents.of(structure)::innerModel);
    iteration = new SeriesIteration(inner);
    error = DriftTable.roundings(structure) * LaneType.SCALAR.roundoff();
  }

  /** Starts from the policy that is greedy for the potential. */
  void solve(double[] rewards, double[] potential) {
    this.rewards = rewards;
    Greedy.policy(inner, potential, iteration.contest.policy);
    iteration.optimiseGain(rewards);
  }

  /** Narrows the bracket of the component with these rows. It holds whatever policy was found. */
  void narrow(int[] rows, Brackets brackets, int lane) {
    double[] bias = iteration.contest.series.term(Series.BIAS);
    double least = Double.POSITIVE_INFINITY;
    double greatest = Double.NEGATIVE_INFINITY;
    for (int row : rows) {
      int state = stateOfRow[row];
      least = Math.min(least, rewards[state] + drift(state, bias, -error));
      greatest = Math.max(greatest, rewards[state] + drift(state, bias, error));
      brackets.narrow(lane, iteration.contest.series.provenGain(state), 1);
    }
    brackets.narrow(lane, least - error, greatest + error);
  }

  /** The best expected change of the bias, each term gaining {@code lean} times its size. */
  private double drift(int state, double[] bias, double lean) {
    double best = Double.NEGATIVE_INFINITY;
    for (int choice = inner.firstChoice(state); choice < inner.endChoice(state); choice++) {
      best = Math.max(best, DriftTable.drift(inner, state, choice, bias, lean));
    }
    return best;
  }
}
