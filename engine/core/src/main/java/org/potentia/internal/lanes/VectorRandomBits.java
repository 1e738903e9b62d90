package org.potentia.internal.lanes;

import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LSHR;
import static jdk.incubator.vector.VectorOperators.XOR;

import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorSpecies;
import org.jspecify.annotations.Nullable;

/**
 * {@link RandomBits#get} for a vector of samples at a time, equal to it bit for bit. It serves one
 * thread.
 */
final class VectorRandomBits extends RandomBits {
  private static final VectorSpecies<Integer> INTS = VectorSpecies.of(int.class, KernelShape.SHAPE);
  private static final VectorSpecies<Long> LONGS = VectorSpecies.of(long.class, KernelShape.SHAPE);
  private static final int[] LANE_NUMBERS = IntStream.range(0, INTS.length()).toArray();

  /** Whether the independent loop, and the stratified one, are known to have had their warm-up. */
  private static final boolean[] WARM = new boolean[2];

  private final long[] laneStates =
      LongStream.range(0, LONGS.length()).map(pair -> INCREMENT * pair * dimensions).toArray();

  private final int[] keys;

  private boolean hasKeys;
  private long keysState;

  private VectorRandomBits(long seed, int dimensions, boolean stratified) {
    super(seed, dimensions, stratified);
    keys = new int[stratified ? 2 * dimensions : 0];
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

  /**
   * Puts bits in {@code rows}, or else their units, as floats, in {@code target}. Each loop has a
   * method of its own, so that a run's first stratified block does not undo the other's
   * compilation.
   */
  private void generate(
      long firstSample,
      int width,
      int[] which,
      int from,
      int to,
      int @Nullable [] rows,
      @Nullable LaneArray target) {
    int loop = isStratified(firstSample) ? 1 : 0;
    if (!WARM[loop]) {
      int end = Math.min(to, from + 1);
      WarmUp.once(
          List.of(getClass(), loop),
          which.length,
          _ -> draw(firstSample, width, which, from, end, rows, target));
      WARM[loop] = true;
    }
    draw(firstSample, width, which, from, to, rows, target);
  }

  private void draw(
      long firstSample,
      int width,
      int[] which,
      int from,
      int to,
      int @Nullable [] rows,
      @Nullable LaneArray target) {
    for (int lane = 0; lane < width; lane += INTS.length()) {
      if (isStratified(firstSample + lane)) {
        drawStratified(firstSample + lane, lane, width, which, from, to, rows, target);
      } else {
        drawIndependent(firstSample + lane, lane, width, which, from, to, rows, target);
      }
    }
  }

  private void drawStratified(
      long sample,
      int lane,
      int width,
      int[] which,
      int from,
      int to,
      int @Nullable [] rows,
      @Nullable LaneArray target) {
    MemorySegment units = target == null ? null : target.memory();
    int[] keys = keys(keyState(sample));
    int strataBits = Integer.numberOfTrailingZeros(SampleBlocks.size(sample));
    IntVector places = IntVector.fromArray(INTS, LANE_NUMBERS, 0).add((int) sample);
    places = places.lanewise(LSHL, -strataBits);
    for (int i = from; i < to; i++) {
      int at = 2 * which[i];
      IntVector shift = IntVector.broadcast(INTS, keys[at]);
      IntVector factors = IntVector.broadcast(INTS, keys[at + 1]);
      put(stratify(places, strataBits, factors).add(shift), (i - from) * width + lane, rows, units);
    }
  }

  private void drawIndependent(
      long sample,
      int lane,
      int width,
      int[] which,
      int from,
      int to,
      int @Nullable [] rows,
      @Nullable LaneArray target) {
    MemorySegment units = target == null ? null : target.memory();
    LongVector states = LongVector.fromArray(LONGS, laneStates, 0).add(drawState(sample));
    for (int i = from; i < to; i++) {
      put(mixLanes(states.add(INCREMENT * which[i])), (i - from) * width + lane, rows, units);
    }
  }

  private static IntVector mixLanes(LongVector states) {
    LongVector z = states.lanewise(XOR, states.lanewise(LSHR, 30)).mul(FIRST_MULTIPLIER);
    z = z.lanewise(XOR, z.lanewise(LSHR, 27)).mul(SECOND_MULTIPLIER);
    return z.lanewise(XOR, z.lanewise(LSHR, 31)).reinterpretAsInts();
  }

  /** Each dimension's key, as its low half and then its high half. A block's batches share them. */
  private int[] keys(long keyState) {
    if (!hasKeys || keyState != keysState) {
      hasKeys = true;
      keysState = keyState;
      for (int dimension = 0; dimension < keys.length / 2; dimension++) {
        long key = RandomBits.mix(keyState + INCREMENT * dimension);
        keys[2 * dimension] = (int) key;
        keys[2 * dimension + 1] = (int) (key >>> 32);
      }
    }
    return keys;
  }

  private static IntVector stratify(IntVector places, int strataBits, IntVector factors) {
    IntVector stratum = places.mul(factors.or(1));
    IntVector spread = stratum.lanewise(LSHR, strataBits / 2).and(-1 << -strataBits);
    return stratum.lanewise(XOR, spread).mul(factors.lanewise(LSHR, 16).or(1));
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
