package org.potentia.internal.solver.iteration;

import org.jspecify.annotations.Nullable;
import org.potentia.internal.lanes.LaneArray;
import org.potentia.internal.lanes.WarmUp;

/**
 * Nesterov's acceleration: once in a <em>stride</em> of sweeps, a <em>push</em> extrapolates the
 * values, W ← W + β (W - W'), where W' is those of a stride ago. The weight β is (1 - √(1-ρ)) / (1
 * + √(1-ρ)), the best for a linear iteration that converges at the rate ρ. That rate is estimated
 * from the residuals.
 *
 * <p>The Bellman operator is not symmetric, so this can diverge: an overshoot grows along the long
 * paths that lead to a high reward. Where the error falls more slowly than γ a sweep, the
 * acceleration therefore restarts with twice the stride.
 */
final class Momentum {
  /** Pushes between two looks at the rate; more as the weight grows and takes longer to show. */
  private static final int WINDOW = 2;

  /** In fewer sweeps, the swings that pushes cause pass for a slow rate. */
  private static final double LEAST_WINDOW = 8;

  /** Below this a push gains less than it costs. */
  private static final double LEAST_WEIGHT = 0.12;

  private static final int LONGEST_STRIDE = 1024;

  private final LaneArray values;
  private final MomentumKernel kernel;
  private double gamma;
  private @Nullable LaneArray previous;
  private int stride;
  private double weight;
  private double lastError;
  private int lastLook;
  private int nextLook;
  private int nextPush;

  /** Whether {@link #previous} holds the values of a stride ago. */
  private boolean moving;

  /** The weight of the coming push, or NaN for none. */
  private double due;

  Momentum(LaneArray values) {
    this.values = values;
    this.kernel = MomentumKernel.of(values.type());
  }

  /** Starts to solve, with a stride of some multiple of so many sweeps. */
  void reset(double gamma, int step) {
    this.gamma = gamma;
    // More weight makes more echo, and the weight grows as the discount nears 1.
    stride = step * Math.max(1, (int) (Math.min(256, 0.28 / Math.sqrt(1 - gamma)) / step));
    start(0);
  }

  /** After a {@link #look} that failed, and so many sweeps. */
  void retry(int sweeps) {
    stride = Math.min(LONGEST_STRIDE, 2 * stride);
    start(sweeps);
  }

  boolean isMoving() {
    return moving;
  }

  /** Pushes no more in this batch. */
  void stop() {
    nextLook = Integer.MAX_VALUE;
    nextPush = Integer.MAX_VALUE;
  }

  private void start(int sweeps) {
    weight = 0;
    moving = false;
    lastError = Double.NaN;
    lastLook = sweeps;
    nextLook = sweeps + window();
    nextPush = nextLook;
  }

  private int window() {
    double strides = weight == 0 ? WINDOW : Math.max(WINDOW, LEAST_WINDOW / stride);
    return stride * (int) Math.ceil(strides / (1 - weight));
  }

  /** The number of sweeps after which {@link #prepare} is next due. */
  int nextPush() {
    return nextPush;
  }

  /** The number of sweeps after which {@link #look} needs the {@link Residuals}. */
  int nextLook() {
    return nextLook;
  }

  /**
   * Sets the weight anew, if that is due after so many sweeps. False if the error falls too slowly.
   */
  boolean look(int sweeps, Residuals residuals) {
    if (sweeps < nextLook) {
      return true;
    }
    double error = residuals.stoppingError();
    double rate = StrictMath.pow(error / lastError, (double) stride / (sweeps - lastLook));
    double slowest = StrictMath.pow(gamma, stride);
    if (rate > slowest && (weight > 0 || residuals.isNearRounding())) {
      return false;
    }
    if (rate <= slowest && rate * rate > weight) {
      // The rate without momentum, from the characteristic equation of the recurrence.
      double plain = Math.min(slowest, rate * rate / (rate * (1 + weight) - weight));
      double root = Math.sqrt(1 - plain);
      weight = (1 - root) / (1 + root);
    }
    weight = weight < LEAST_WEIGHT ? 0 : weight;
    lastError = error;
    lastLook = sweeps;
    nextLook = sweeps + window();
    return true;
  }

  /** Decides what {@link #push} does after so many sweeps. */
  void prepare(int sweeps) {
    due = Double.NaN;
    if (sweeps == nextPush) {
      nextPush += stride;
      due = weight == 0 ? Double.NaN : moving ? weight : 0;
      moving = weight > 0;
    }
  }

  /** Keeps the rows' values in [0, 1]. */
  void clamp(int[] rows) {
    kernel.extrapolate(values, values, 0, rows);
  }

  /** Pushes the rows, if a push is due. */
  void push(int[] rows) {
    if (!Double.isNaN(due)) {
      previous = previous == null ? warmedUp(values.blank()) : previous;
      kernel.extrapolate(values, previous, due, rows);
    }
  }

  private LaneArray warmedUp(LaneArray zeros) {
    int[] first = {0};
    WarmUp.once(kernel.getClass(), zeros.rows(), _ -> kernel.extrapolate(zeros, zeros, 0, first));
    return zeros;
  }
}
