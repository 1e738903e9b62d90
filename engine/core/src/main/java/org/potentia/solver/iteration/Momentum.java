package org.potentia.solver.iteration;

import org.jspecify.annotations.Nullable;
import org.potentia.lanes.LaneArray;

/**
 * Nesterov's momentum: once a stride of sweeps, pushes the values on in the direction that they
 * took. Its weight is set from the rate at which the error falls, and cut when that is slower than
 * with none, as it can be on a periodic model.
 */
final class Momentum {
  /** Pushes between two looks at the rate; more as the weight grows and takes longer to show. */
  private static final int WINDOW = 2;

  /** Too much momentum costs more than too little, so take this share of the ideal. */
  private static final double CAUTION = 0.9;

  /** Below this a push gains less than it costs. */
  private static final double LEAST_WEIGHT = 0.12;

  private final LaneArray values;
  private final MomentumKernel kernel;
  private final int stride;

  /** The slowest that the error falls in a stride with no momentum. */
  private final double slowest;

  private @Nullable LaneArray previous;
  private double weight;
  private double lastError;
  private int lastLook;
  private int nextLook;

  /** Whether {@link #previous} holds the values of a stride ago. */
  private boolean moving;

  /** The weight of the coming push, or NaN for none. */
  private double due;

  Momentum(LaneArray values, double gamma) {
    this.values = values;
    this.kernel = values.type().kernel(MomentumKernel.class);
    // A push echoes along the paths to a peak. The more weight, the longer that needs to die down.
    int depths = (int) Math.min(64, 0.07 / Math.sqrt(1 - gamma));
    this.stride = Chequerboard.DEPTH * Math.max(1, depths);
    this.slowest = StrictMath.pow(gamma, stride);
  }

  void reset() {
    weight = 0;
    moving = false;
    lastError = Double.NaN;
    lastLook = 0;
    nextLook = WINDOW * stride;
  }

  /** The number of sweeps after which {@link #look} needs a trace. */
  int nextLook() {
    return nextLook;
  }

  /** Sets the weight anew, if that is due after so many sweeps. */
  void look(int sweeps, Trace trace) {
    if (sweeps < nextLook) {
      return;
    }
    double error = trace.stoppingError();
    double rate = StrictMath.pow(error / lastError, (double) stride / (sweeps - lastLook));
    if (rate > slowest) {
      weight = weight * weight;
    } else if (rate * rate > weight) {
      // The rate without momentum, from the characteristic equation of the recurrence.
      double plain = Math.min(slowest, rate * rate / (rate * (1 + weight) - weight));
      double root = Math.sqrt(1 - plain);
      weight = CAUTION * (1 - root) / (1 + root);
    }
    weight = weight < LEAST_WEIGHT ? 0 : weight;
    lastError = error;
    lastLook = sweeps;
    nextLook = sweeps + stride * (int) Math.ceil(WINDOW / (1 - weight));
  }

  /** Decides what {@link #push} does after so many sweeps. */
  void prepare(int sweeps) {
    due = Double.NaN;
    if (sweeps % stride == 0) {
      due = weight == 0 ? Double.NaN : moving ? weight : 0;
      moving = weight > 0;
    }
  }

  /** Pushes a range of rows, if a push is due. */
  void push(int fromRow, int toRow) {
    if (!Double.isNaN(due)) {
      previous = previous == null ? values.blank() : previous;
      kernel.extrapolate(values, previous, due, fromRow, toRow);
    }
  }
}
