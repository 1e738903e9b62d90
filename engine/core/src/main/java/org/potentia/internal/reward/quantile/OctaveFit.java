package org.potentia.internal.reward.quantile;

import static org.potentia.internal.lanes.OctaveCurve.OCTAVES;
import static org.potentia.internal.lanes.OctaveCurve.TERMS;

import java.util.Optional;
import org.potentia.internal.lanes.OctaveCurve;

/**
 * Quantiles from an {@link OctaveCurve}, which vectors can evaluate. None is accurate for a
 * distribution that is very narrow, or very steep at an end.
 *
 * <p>Each polynomial interpolates at Chebyshev's nodes, and is checked at the extrema between them,
 * where such a one errs most. Its error counts as twice what is found, plus a bound on rounding.
 */
final class OctaveFit implements Quantiles {
  /** The most by which the curve may misplace a value's probability. */
  static final double TOLERANCE = 1e-6;

  /** And that as a share of the tail beyond the value, which also keeps it within the support. */
  static final double TAIL_TOLERANCE = 1e-4;

  private static final double ROUNDOFF = 0x1p-24;

  private final OctaveCurve curve;
  private final ApproximationError approximationError;

  private OctaveFit(OctaveCurve curve, ApproximationError approximationError) {
    this.curve = curve;
    this.approximationError = approximationError;
  }

  /**
   * The curve, if it is accurate.
   *
   * @param upperOffset 1 to fit the upper end's distance from 1, and otherwise 0
   */
  static Optional<Quantiles> of(ExactQuantiles exact, int upperOffset) {
    float[][][] polynomials = new float[2][OCTAVES][];
    ApproximationError approximationError = ApproximationError.NONE;
    // The tails come first, since they are the likeliest to fail.
    for (int octave = OCTAVES - 1; octave >= 0; octave--) {
      for (int end = 1; end >= 0; end--) {
        var piece = new Piece(exact, end, octave, end * upperOffset);
        polynomials[end][octave] = piece.fit();
        Optional<ApproximationError> own = piece.check(polynomials[end][octave]);
        if (own.isEmpty()) {
          return Optional.empty();
        }
        approximationError = approximationError.max(own.get());
      }
    }
    return Optional.of(
        new OctaveFit(OctaveCurve.of(polynomials, upperOffset, exact::at), approximationError));
  }

  @Override
  public void apply(int[] bits, int count, double[] units) {
    curve.apply(bits, count, units);
  }

  @Override
  public ApproximationError approximationError() {
    return approximationError;
  }

  /** One octave of one end, as a function of t from -½ to ½. */
  private record Piece(ExactQuantiles exact, int end, int octave, int offset) {
    float[] fit() {
      double[] nodes = new double[TERMS];
      double[] values = new double[TERMS];
      for (int i = 0; i < TERMS; i++) {
        nodes[i] = chebyshev(i + 0.5);
        values[i] = value(nodes[i]);
      }
      double[] coefficients = QuantileTable.interpolate(nodes, values);
      float[] rounded = new float[TERMS];
      for (int i = 0; i < TERMS; i++) {
        rounded[i] = (float) coefficients[i];
      }
      return rounded;
    }

    /** Empty if the polynomial misplaces some probability by too much. */
    Optional<ApproximationError> check(float[] polynomial) {
      ApproximationError approximationError = ApproximationError.NONE;
      double before = chebyshev(1);
      double valueBefore = value(before);
      for (int i = 0; i <= TERMS; i++) {
        double t = chebyshev(i);
        double value = value(t);
        double slope = Math.abs((value - valueBefore) / (tail(t) - tail(before)));
        // The draw is rounded to a float too.
        double error = error(polynomial, t, value) + ROUNDOFF * tail(t) * slope;
        if (!(error < slope * Math.min(TOLERANCE, TAIL_TOLERANCE * tail(t)))) {
          return Optional.empty();
        }
        approximationError = approximationError.max(ApproximationError.of(error, value + offset));
        before = t;
        valueBefore = value;
      }
      return Optional.of(approximationError);
    }

    /** Horner's rule in doubles, with Higham's running bound on what floats would add. */
    private static double error(float[] polynomial, double t, double value) {
      double sum = polynomial[TERMS - 1];
      double roundings = 0;
      for (int power = TERMS - 2; power >= 0; power--) {
        double product = sum * t;
        sum = product + polynomial[power];
        roundings = roundings * Math.abs(t) + Math.abs(product) + Math.abs(sum);
      }
      return 2 * Math.abs(sum - value) + ROUNDOFF * roundings + Float.MIN_NORMAL;
    }

    private double value(double t) {
      if (offset == 1) {
        return -exact.shortfall().applyAsDouble(tail(t));
      }
      return (end == 0 ? exact.lower() : exact.upper()).applyAsDouble(tail(t));
    }

    private double tail(double t) {
      return ExactQuantiles.tail(Math.scalb(1.5 + t, 30 - octave));
    }

    private static double chebyshev(double place) {
      return StrictMath.cos(Math.PI * place / TERMS) / 2;
    }
  }
}
