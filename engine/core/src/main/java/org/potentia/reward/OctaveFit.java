package org.potentia.reward;

import static org.potentia.lanes.OctaveCurve.OCTAVES;
import static org.potentia.lanes.OctaveCurve.TERMS;

import org.potentia.lanes.OctaveCurve;

/**
 * Replaces a {@link QuantileTable} by a faster {@link OctaveCurve} where that is accurate. It is
 * not for a distribution that is very narrow, or very steep at an end.
 */
final class OctaveFit {
  /** The most by which the curve may misplace a value's probability. */
  static final double TOLERANCE = 1e-6;

  /** And that as a share of the tail beyond the value, which also keeps it within the support. */
  static final double TAIL_TOLERANCE = 1e-4;

  private static final int CHECKS_PER_OCTAVE = 64;

  private OctaveFit() {}

  /** The curve, or else the table itself. The choice depends on the table alone. */
  static Law.Quantiles fastest(QuantileTable table) {
    double upperQuartile = table.get(draw(1, 0x1p30));
    float upperOffset = Math.abs(upperQuartile - 1) < 0.5 ? 1 : 0;
    float[][][] polynomials = new float[2][OCTAVES][];
    for (int end = 0; end < 2; end++) {
      for (int octave = 0; octave < OCTAVES; octave++) {
        polynomials[end][octave] = fit(table, end, octave, end * upperOffset);
      }
    }
    OctaveCurve curve = OctaveCurve.of(polynomials, upperOffset, table::get);
    return isAccurate(curve, table) ? curve::apply : table;
  }

  /** Interpolates at Chebyshev's nodes. */
  private static float[] fit(QuantileTable table, int end, int octave, double offset) {
    double scale = Math.scalb(1.0, 30 - octave);
    double[] nodes = new double[TERMS];
    double[] values = new double[TERMS];
    for (int i = 0; i < TERMS; i++) {
      double distance = Math.rint(scale * (1.5 + StrictMath.cos(Math.PI * (i + 0.5) / TERMS) / 2));
      nodes[i] = distance / scale - 1.5;
      values[i] = table.get(draw(end, distance)) - offset;
    }
    double[] coefficients = QuantileTable.interpolate(nodes, values);
    float[] rounded = new float[TERMS];
    for (int i = 0; i < TERMS; i++) {
      rounded[i] = (float) coefficients[i];
    }
    return rounded;
  }

  /** Allows half of the tolerance at the points checked, and so the rest between them. */
  private static boolean isAccurate(OctaveCurve curve, QuantileTable table) {
    for (int end = 0; end < 2; end++) {
      for (int check = 0; check < OCTAVES * CHECKS_PER_OCTAVE; check++) {
        double within = (check % CHECKS_PER_OCTAVE) / (CHECKS_PER_OCTAVE - 1.0 + 1e-9);
        double distance = Math.floor(Math.scalb(1 + within, 30 - check / CHECKS_PER_OCTAVE));
        int slack = (int) (Math.min(TOLERANCE * 0x1p32, TAIL_TOLERANCE * distance) / 2);
        int draw = draw(end, distance);
        double value = curve.get(draw);
        if (!(table.get(draw - slack) < value && value < table.get(draw + slack))) {
          return false;
        }
      }
    }
    return true;
  }

  private static int draw(int end, double distance) {
    return (int) distance ^ -end;
  }
}
