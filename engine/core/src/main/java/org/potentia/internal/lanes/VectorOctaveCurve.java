package org.potentia.internal.lanes;

import static jdk.incubator.vector.VectorOperators.ASHR;
import static jdk.incubator.vector.VectorOperators.F2D;
import static jdk.incubator.vector.VectorOperators.I2F;
import static jdk.incubator.vector.VectorOperators.LSHR;
import static jdk.incubator.vector.VectorOperators.XOR;

import java.util.function.IntToDoubleFunction;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorSpecies;

/** {@link OctaveCurve#get} for a vector of draws at a time, equal to it bit for bit. */
final class VectorOctaveCurve extends OctaveCurve {
  private static final VectorSpecies<Integer> INTS = VectorSpecies.of(int.class, KernelShape.SHAPE);
  private static final VectorSpecies<Float> FLOATS =
      VectorSpecies.of(float.class, KernelShape.SHAPE);
  private static final int LANES = FLOATS.length();

  /** A vector holds the coefficients of as many octaves as it has lanes. */
  private static final int NEAREST = 1 << (31 - LANES);

  /** By power, end and octave. */
  private final float[] table = new float[TERMS * 2 * LANES];

  private VectorOctaveCurve(float[][][] polynomials, float upperOffset, IntToDoubleFunction tails) {
    super(polynomials, upperOffset, tails);
    for (int i = 0; i < table.length; i++) {
      table[i] = polynomials[i / LANES % 2][i % LANES][i / (2 * LANES)];
    }
  }

  /** Typed as the superclass, so that verifying the caller does not load the Vector API. */
  static OctaveCurve create(float[][][] polynomials, float upperOffset, IntToDoubleFunction tails) {
    return new VectorOctaveCurve(polynomials, upperOffset, tails);
  }

  @Override
  public void apply(int[] draws, int count, double[] values) {
    for (int done = 0; done < count; done += LANES) {
      done = applyVectors(draws, done, count, values);
      applyEach(draws, done, Math.min(count, done + LANES), values);
    }
  }

  /** Stops at the first vector that is not whole, or that the table does not cover. */
  private int applyVectors(int[] draws, int from, int count, double[] values) {
    int at = from;
    for (; at <= count - LANES; at += LANES) {
      IntVector draw = IntVector.fromArray(INTS, draws, at);
      IntVector upper = draw.lanewise(ASHR, 31);
      IntVector distance = draw.lanewise(XOR, upper).min(FARTHEST);
      if (distance.lt(NEAREST).anyTrue()) {
        break;
      }
      IntVector raw = distance.convert(I2F, 0).reinterpretAsInts();
      IntVector piece = upper.and(LANES).add(FIRST_EXPONENT).sub(raw.lanewise(LSHR, FRACTION_BITS));
      var place = (FloatVector) piece.convert(I2F, 0);
      FloatVector t = raw.and(FRACTION_MASK).or(ONE).reinterpretAsFloats().sub(1.5f);
      FloatVector value = coefficient(place, TERMS - 1);
      for (int power = TERMS - 2; power >= 0; power--) {
        value = value.mul(t).add(coefficient(place, power));
      }
      FloatVector offset = upper.and(Float.floatToRawIntBits(upperOffset)).reinterpretAsFloats();
      ((DoubleVector) value.convert(F2D, 0).add(offset.convert(F2D, 0))).intoArray(values, at);
      ((DoubleVector) value.convert(F2D, 1).add(offset.convert(F2D, 1)))
          .intoArray(values, at + LANES / 2);
    }
    return at;
  }

  private FloatVector coefficient(FloatVector place, int power) {
    return place.selectFrom(
        FloatVector.fromArray(FLOATS, table, 2 * power * LANES),
        FloatVector.fromArray(FLOATS, table, (2 * power + 1) * LANES));
  }
}
