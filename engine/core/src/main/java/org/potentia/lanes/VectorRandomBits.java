package org.potentia.lanes;

import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LSHR;
import static jdk.incubator.vector.VectorOperators.XOR;

import java.lang.foreign.MemorySegment;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorSpecies;
import org.jspecify.annotations.Nullable;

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
    generate(firstSample, width, which, from, to, rows, null);
  }

  @Override
  public boolean fillUnits(long firstSample, int[] which, LaneArray target) {
    if (target.type() == LaneType.FLOAT) {
      generate(firstSample, target.width(), which, 0, which.length, null, target);
    }
    return target.type() == LaneType.FLOAT;
  }

  /** Puts bits in {@code rows}, or else their units, as floats, in {@code units}. */
  private void generate(
      long firstSample,
      int width,
      int[] which,
      int from,
      int to,
      int @Nullable [] rows,
      @Nullable LaneArray target) {
    MemorySegment units = target == null ? null : target.memory();
    int parts = Math.ceilDiv(width, INTS.length());
    for (int part = 0; part < parts; part++) {
      int lane = part * INTS.length();
      long sample = firstSample + lane;
      if (isStratified(sample)) {
        long keyState = keyState(sample);
        int strataBits = Integer.numberOfTrailingZeros(Blocks.size(sample));
        IntVector places = IntVector.fromArray(INTS, LANE_NUMBERS, 0).add((int) sample);
        places = places.lanewise(LSHL, -strataBits);
        for (int i = from; i < to; i++) {
          IntVector bits =
              stratify(places, strataBits, RandomBits.mix(keyState + INCREMENT * which[i]));
          put(bits, (i - from) * width + lane, rows, units);
        }
      } else {
        LongVector states = LongVector.fromArray(LONGS, laneStates, 0).add(drawState(sample));
        for (int i = from; i < to; i++) {
          put(mixLanes(states.add(INCREMENT * which[i])), (i - from) * width + lane, rows, units);
        }
      }
    }
  }

  private static IntVector mixLanes(LongVector states) {
    LongVector z = states.lanewise(XOR, states.lanewise(LSHR, 30)).mul(FIRST_MULTIPLIER);
    z = z.lanewise(XOR, z.lanewise(LSHR, 27)).mul(SECOND_MULTIPLIER);
    return z.lanewise(XOR, z.lanewise(LSHR, 31)).reinterpretAsInts();
  }

  private static IntVector stratify(IntVector places, int strataBits, long key) {
    IntVector stratum = places.mul(RandomBits.firstFactor(key));
    IntVector spread = stratum.lanewise(LSHR, strataBits / 2).and(-1 << -strataBits);
    return stratum.lanewise(XOR, spread).mul(RandomBits.secondFactor(key)).add((int) key);
  }

  private static void put(
      IntVector bits, int index, int @Nullable [] rows, @Nullable MemorySegment units) {
    if (units != null) {
      FloatOps.storeAt(FloatOps.toUnit(bits), units, index * Float.BYTES);
    } else if (rows != null) {
      bits.intoArray(rows, index);
    }
  }
}
