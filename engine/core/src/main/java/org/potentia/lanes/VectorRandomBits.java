package org.potentia.lanes;

import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LSHR;
import static jdk.incubator.vector.VectorOperators.XOR;

import java.util.stream.IntStream;
import java.util.stream.LongStream;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorSpecies;

/** {@link RandomBits#get} for a vector of samples at a time, equal to it bit for bit. */
final class VectorRandomBits extends RandomBits {
  private static final VectorSpecies<Integer> INTS = VectorSpecies.of(int.class, Shapes.SHAPE);
  private static final VectorSpecies<Long> LONGS = VectorSpecies.of(long.class, Shapes.SHAPE);
  private static final int[] LANE_NUMBERS = IntStream.range(0, INTS.length()).toArray();

  private final long[] laneStates =
      LongStream.range(0, LONGS.length()).map(pair -> INCREMENT * pair * dimensions).toArray();

  private VectorRandomBits(long seed, int dimensions, boolean stratified) {
    super(seed, dimensions, stratified);
  }

  /** Typed as the superclass, so that verifying the caller does not load the Vector API. */
  static RandomBits create(long seed, int dimensions, boolean stratified) {
    return new VectorRandomBits(seed, dimensions, stratified);
  }

  /** A row narrower than a vector spills into the next row, which then overwrites the excess. */
  @Override
  public void fill(long firstSample, int width, int[] which, int from, int to, int[] rows) {
    if (width == 1) {
      super.fill(firstSample, width, which, from, to, rows);
      return;
    }
    for (int lane = 0; lane < width; lane += INTS.length()) {
      if (isStratified(firstSample + lane)) {
        fillStratified(firstSample + lane, width, which, from, to, rows, lane);
      } else {
        fillIndependent(firstSample + lane, width, which, from, to, rows, lane);
      }
    }
  }

  private void fillIndependent(
      long sample, int width, int[] which, int from, int to, int[] rows, int offset) {
    LongVector states = LongVector.fromArray(LONGS, laneStates, 0).add(drawState(sample));
    for (int i = from, at = offset; i < to; i++, at += width) {
      LongVector z = states.add(INCREMENT * which[i]);
      z = z.lanewise(XOR, z.lanewise(LSHR, 30)).mul(FIRST_MULTIPLIER);
      z = z.lanewise(XOR, z.lanewise(LSHR, 27)).mul(SECOND_MULTIPLIER);
      z.lanewise(XOR, z.lanewise(LSHR, 31)).reinterpretAsInts().intoArray(rows, at);
    }
  }

  private void fillStratified(
      long sample, int width, int[] which, int from, int to, int[] rows, int offset) {
    long keyState = keyState(sample);
    int strataBits = Integer.numberOfTrailingZeros(Blocks.size(sample));
    IntVector places =
        IntVector.fromArray(INTS, LANE_NUMBERS, 0).add((int) sample).lanewise(LSHL, -strataBits);
    IntVector top = IntVector.broadcast(INTS, -1 << -strataBits);
    for (int i = from, at = offset; i < to; i++, at += width) {
      long key = mix(keyState + INCREMENT * which[i]);
      IntVector stratum = places.mul(firstFactor(key));
      stratum = stratum.lanewise(XOR, stratum.lanewise(LSHR, strataBits / 2).and(top));
      stratum.mul(secondFactor(key)).add((int) key).intoArray(rows, at);
    }
  }
}
