package org.potentia.internal.solver.limit.gain;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.potentia.internal.lanes.LaneArray;
import org.potentia.internal.solver.Structure;
import org.potentia.internal.solver.limit.gain.PreciseIteration.Option;
import org.potentia.internal.solver.limit.series.VeinottIteration;
import org.potentia.internal.solver.policy.Greedy;
import org.potentia.model.Mdp;

/**
 * Solves a {@link Quotient} for one sample by policy iteration, where all lanes together have
 * failed.
 */
final class QuotientFallback {
  private final Quotient quotient;
  private final Structure structure;
  private final LaneArray values;
  private final VeinottIteration iteration;

  QuotientFallback(Quotient quotient, LaneArray values) {
    this.quotient = quotient;
    this.values = values;
    structure = quotient.structure();
    iteration = new VeinottIteration(structure);
  }

  /** Raises the values to what a policy that is optimal in doubles is proven to earn. */
  void solve(int lane) {
    double[] stops = new double[values.rows()];
    for (int end : quotient.ends) {
      stops[structure.stateOfRow()[end]] = 1 + values.get(end, lane);
    }
    Greedy.policy(structure.mdp(), structure.byState(values, lane), iteration.improvement.policy);
    iteration.optimiseGain(stops);
    for (int row : quotient.order(0)) {
      raise(row, lane, iteration.improvement.series.provenGain(structure.stateOfRow()[row]));
    }
  }

  /** Raises them in long floats, and returns a gap that holds whatever was achieved. */
  double solvePrecisely(int lane, double tolerance) {
    Mdp mdp = structure.mdp();
    int[] states = PreciseIteration.order(structure, IntStream.range(0, mdp.stateCount()));
    int[] nodeOfState = new int[states.length];
    double[] lows = new double[states.length];
    for (int node = 0; node < states.length; node++) {
      nodeOfState[states[node]] = node;
      lows[node] = 1 + values.get(structure.row(states[node]), lane);
    }
    List<List<Option>> options = new ArrayList<>();
    for (int state : states) {
      options.add(
          structure.successors().degree(state) == 0
              ? List.of(Option.stop(lows[nodeOfState[state]]))
              : Option.all(0, mdp, state, nodeOfState));
    }
    double[] highs = new double[states.length];
    Arrays.fill(highs, Arrays.stream(lows).max().orElseThrow());
    new PreciseIteration(structure, options, new int[states.length])
        .narrowPay(lows, highs, tolerance / 2);
    double gap = 0;
    for (int row : quotient.order(0)) {
      int node = nodeOfState[structure.stateOfRow()[row]];
      raise(row, lane, lows[node]);
      gap = Math.max(gap, highs[node] - lows[node]);
    }
    return gap + 2 * quotient.perturbation;
  }

  private void raise(int row, int lane, double pay) {
    double proven = pay - 1 - quotient.perturbation;
    if (proven > values.get(row, lane)) {
      values.set(row, lane, proven);
    }
  }
}
