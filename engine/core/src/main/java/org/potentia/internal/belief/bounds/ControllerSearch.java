package org.potentia.internal.belief.bounds;

import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.potentia.internal.belief.Mixtures;
import org.potentia.internal.lanes.LaneArray;
import org.potentia.internal.lanes.RowKernel;
import org.potentia.internal.solver.Plan;

/**
 * One thread's means to find a good {@link Controller} for each sample, by value iteration at the
 * nodes' beliefs, and to prove what it earns.
 *
 * <p>The search need prove nothing. Once a controller is fixed, its nodes and the hidden states
 * form a Markov chain. If a step of that chain changes no value by less than c, its true values are
 * at least the new ones plus cγ/(1-γ), whatever the values were (MacQueen, 1966).
 */
final class ControllerSearch {
  /** Nodes choose anew for this share of the sweeps that the accuracy would take at the rate γ. */
  private static final double CHOOSING_SHARE = 0.2;

  private static final int LEAST_CHOOSING = 6;
  private static final int MAX_CHOOSING = 48;

  /** Windows are multiples of this, and so of the short periods that a chain may have. */
  private static final int WINDOW = 12;

  /** After a window this long, what is proven so far has to do. */
  private static final int LONGEST_WINDOW = 4096;

  private final double gamma;
  private final List<ControllerKernel> kernels;
  private final Mixtures.Mixer start;
  private final UnaryOperator<LaneArray> entrance;
  private final RowKernel rows;
  private final LaneArray earlier;
  private final LaneArray leastChange;
  private final LaneArray shifts;
  private final double noise;
  private LaneArray values;
  private LaneArray spare;
  private long sweeps;

  /** Takes the layout of the upper bounds, from whose certain nodes it starts. */
  ControllerSearch(Controller controller, Plan upper, LaneArray rewards) {
    gamma = upper.problem().gamma();
    IntStream states =
        controller.regionOf.intStream().flatMap(r -> Arrays.stream(controller.regions.members[r]));
    start = Mixtures.selection(states.map(upper.problem().structure()::row)).mixer(rewards);
    entrance = controller.entrance.mixer(rewards);
    earlier = start.result();
    values = earlier.blank();
    spare = earlier.blank();
    leastChange = new LaneArray(upper.type(), 1, upper.width());
    shifts = new LaneArray(upper.type(), 2, upper.width());
    rows = RowKernel.of(upper.type(), upper.width());
    noise = 2 * controller.roundings(gamma) * upper.type().roundoff();
    kernels =
        IntStream.iterate(
                0, part -> part < values.vectorsPerRow(), part -> part + ControllerKernel.VECTORS)
            .mapToObj(part -> ControllerKernel.of(upper.type(), controller, gamma, values, part))
            .toList();
  }

  /** The passes over the controller so far. */
  long sweeps() {
    return sweeps;
  }

  /**
   * Lower bounds, but for rounding, on the expected next value of each of the roots' choices.
   *
   * @param accuracy half of what may be left unproven of the controllers' earnings
   */
  LaneArray solve(LaneArray rewards, LaneArray upperValues, double accuracy) {
    values.copyFrom(start.apply(upperValues));
    double goal = Math.max(2 * accuracy, noise);
    long choosing = (long) (CHOOSING_SHARE * StrictMath.log(goal) / StrictMath.log(gamma));
    if (!sweep(true, rewards, Math.clamp(choosing, LEAST_CHOOSING, MAX_CHOOSING), goal)) {
      evaluate(rewards, goal);
    }
    LaneArray bounds = entrance.apply(values);
    for (int lane = 0; lane < shifts.width(); lane++) {
      shifts.set(0, lane, 1);
      shifts.set(1, lane, leastChange.get(0, lane) * gamma / (1 - gamma));
    }
    rows.transform(bounds, shifts);
    return bounds;
  }

  /**
   * Where the chain has several recurrent classes, the error in each shrinks only by γ a sweep. So
   * once the rest has settled, this sums that geometric series. The windows grow, so that a leap
   * which came too early is made good.
   */
  private void evaluate(LaneArray rewards, double accuracy) {
    for (int window = WINDOW;
        window <= LONGEST_WINDOW;
        window += Math.ceilDiv(window, 2 * WINDOW) * WINDOW) {
      earlier.copyFrom(values);
      if (sweep(false, rewards, window, accuracy)) {
        return;
      }
      double shrink = StrictMath.pow(gamma, window);
      kernels.forEach(kernel -> kernel.extrapolate(values, earlier, shrink / (1 - shrink)));
      if (sweep(false, rewards, window, accuracy)) {
        return;
      }
    }
  }

  /** Sweeps so often, or until the accuracy is reached; says whether it was. */
  private boolean sweep(boolean choosing, LaneArray rewards, int count, double accuracy) {
    double span = accuracy * (1 - gamma) / gamma;
    boolean reached = false;
    for (int turn = 0; turn < count && !reached; turn++) {
      LaneArray next = spare;
      // Looking costs a tenth of a sweep. The last turn must look.
      boolean looks = (count - turn) % 2 == 1;
      reached = looks;
      for (ControllerKernel kernel : kernels) {
        kernel.sweep(choosing, rewards, values, next);
        reached &= looks && kernel.changeAlike(values, next, span, leastChange);
      }
      spare = values;
      values = next;
      sweeps++;
    }
    return reached;
  }
}
