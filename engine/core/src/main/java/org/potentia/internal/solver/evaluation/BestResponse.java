package org.potentia.internal.solver.evaluation;

import java.util.Arrays;
import org.potentia.internal.exact.ExactRewards;
import org.potentia.internal.lanes.LaneArray;
import org.potentia.internal.lanes.LaneType;
import org.potentia.internal.solver.Structure;
import org.potentia.internal.solver.ranking.InputError;

/**
 * One thread's workspace for solving an {@link InducedMdp}, for a batch of samples. It goes on
 * until the values meet the tolerance and the best actions are proven. A lane in which doubles
 * cannot prove them goes to an {@link ExactResponse}. All arrays are by row.
 */
public final class BestResponse {
  /** A gap under this is more likely a tie, or far smaller, than within reach of more sweeps. */
  private static final double CLOSE = 1e-11;

  private final InducedMdp induced;
  private final ExactRewards exact;
  private final double inputError;
  private final double gamma;
  private final double tolerance;

  /** The most that rounding adds to a backup. */
  private final double noise;

  private final ResponseArrays arrays;
  private final ResponseKernel kernel;
  private final ResponseIteration iteration;

  /** By lane: how little a sweep must change before the values are judged again. */
  private final double[] goals;

  private StochasticPolicy policyH;
  private StochasticPolicy policyA;
  private boolean deterministic;
  private long undecided;
  private double sweeps;

  /**
   * Makes a workspace that reads its rewards, which lie in [0, 1], from the array. Both kinds are
   * by row.
   */
  public BestResponse(
      InducedMdp induced, double gamma, double tolerance, LaneArray rewards, ExactRewards exact) {
    this.induced = induced;
    this.exact = exact;
    this.inputError = InputError.discounted(gamma, 2 * Structure.FRACTION_ERROR, exact);
    this.gamma = gamma;
    this.tolerance = tolerance;
    this.noise = induced.roundings * rewards.type().roundoff();
    this.arrays = new ResponseArrays(induced, rewards);
    this.kernel = ResponseKernel.of(rewards.type(), induced, gamma, arrays);
    this.iteration =
        new ResponseIteration(
            gamma,
            induced.choices() == induced.rows(),
            1,
            kernel,
            arrays.rewards,
            arrays.values,
            arrays.gauges);
    this.policyH = arrays.policy;
    this.policyA = arrays.policy;
    this.goals = new double[arrays.width()];
  }

  /** The least error that can be proven. */
  public static double leastError(InducedMdp induced, double gamma, LaneType type) {
    return 4 * induced.roundings * type.roundoff() / (1 - gamma);
  }

  /** Each row's term in POWER: its best expected next value. */
  public LaneArray power() {
    return arrays.power;
  }

  /** The normalised values (1-γ)V. */
  public LaneArray values() {
    return arrays.values;
  }

  /** The best response, with ties split evenly. */
  public StochasticPolicy policy() {
    return arrays.policy;
  }

  /** A bit for each lane in which the best actions could not be proven. */
  public long undecided() {
    return undecided;
  }

  /** The passes over the induced MDP that all batches so far have taken together. */
  public double sweeps() {
    return sweeps + iteration.passes();
  }

  /**
   * Sets the policies that the induced MDP's agents follow. Any policy will do for one that does
   * not.
   */
  public void follow(StochasticPolicy policyH, StochasticPolicy policyA) {
    this.policyH = policyH;
    this.policyA = policyA;
    deterministic = kernel.weigh(policyH, policyA);
  }

  /**
   * Solves every lane, and returns a proven bound on the error of {@link #power} and {@link
   * #values}.
   */
  public double solve(long firstSample) {
    Arrays.fill(goals, tolerance * (1 - gamma) / gamma);
    iteration.start(deterministic);
    boolean reached;
    do {
      reached = iteration.reach(goals);
      kernel.lookAhead();
      kernel.splitTies();
      sweeps++;
    } while (tightenGoals() && reached);
    double bound = errorBound();
    undecided = 0;
    long level = 0;
    for (long lanes : arrays.level) {
      level |= lanes;
    }
    for (int lane = 0; lane < goals.length; lane++) {
      var alone = new ExactResponse(induced, arrays, policyH, policyA, lane);
      boolean proven =
          doubt(lane) < arrays.gauges.get(ResponseArrays.MARGIN, lane)
              && ((level >>> lane & 1) == 0 || alone.onlyTwinsAreLevel());
      if (!proven && !alone.splitTies(gamma, exact.sample(firstSample + lane), doubt(lane))) {
        undecided |= 1L << lane;
      }
    }
    return bound;
  }

  /** Returns whether more sweeps would help any lane. */
  private boolean tightenGoals() {
    boolean tightened = false;
    for (int lane = 0; lane < goals.length; lane++) {
      double margin = arrays.gauges.get(ResponseArrays.MARGIN, lane);
      double doubt = doubt(lane);
      double close = CLOSE + 4 * inputError;
      if ((doubt >= Math.max(margin, close) || error(lane) > tolerance) && goals[lane] > noise) {
        // A margin far inside the doubt may be an accident, so do not aim at it at once.
        double needed = Math.max(margin, Math.max(close, doubt / 1024) / 2);
        double goal = Math.min(tolerance, needed) * (1 - gamma) / gamma;
        double last = Math.min(goals[lane], arrays.gauges.get(ResponseArrays.CHANGE, lane));
        goals[lane] = Math.max(noise, Math.min(goal, last / 2));
        tightened = true;
      }
    }
    return tightened;
  }

  private double errorBound() {
    double bound = 0;
    for (int lane = 0; lane < goals.length; lane++) {
      if (!Double.isFinite(error(lane))) {
        throw new ArithmeticException("proved an error of " + error(lane));
      }
      bound = Math.max(bound, error(lane));
    }
    return bound;
  }

  /** Expected next values under two actions are off by amounts that differ by at most this. */
  private double doubt(int lane) {
    return reach(ResponseArrays.RISE, lane) + reach(ResponseArrays.FALL, lane) + 2 * inputError;
  }

  private double error(int lane) {
    return Math.max(reach(ResponseArrays.RISE, lane), reach(ResponseArrays.FALL, lane));
  }

  /** How far an exact expected next value can lie from the one found, in a gauge's direction. */
  private double reach(int gauge, int lane) {
    return (arrays.gauges.get(gauge, lane) + noise) / (1 - gamma) + noise;
  }
}
