package org.potentia.internal.lanes;

import org.apache.commons.rng.core.source64.SplitMix64;

/**
 * Thirty-two random bits for each sample and dimension, as a function of those and the seed alone.
 *
 * <p>Independent draws are SplitMix64's stream (Steele, Lea and Flood, 2014), entered at any point:
 * output {@code (sample / 2) * dimensions + dimension} serves an even sample with its low half and
 * the next with its high half.
 *
 * <p>Stratified draws make each block of {@link SampleBlocks} a Latin hypercube. In each dimension
 * a keyed permutation gives every sample of the block its own stratum, and a random shift then
 * moves them all. The shift alone makes each sample uniform and its dimensions independent, so a
 * part of a block is unbiased too. Blocks of under 16 samples are drawn independently.
 */
public sealed class RandomBits permits VectorRandomBits {
  /** How many entries past the last row {@link #fill} may overwrite. */
  public static final int SLACK = 16;

  static final long INCREMENT = 0x9e3779b97f4a7c15L;
  static final long FIRST_MULTIPLIER = 0xbf58476d1ce4e5b9L;
  static final long SECOND_MULTIPLIER = 0x94d049bb133111ebL;
  private static final int SMALLEST_STRATIFIED = 16;

  final long dimensions;
  private final long drawOrigin;
  private final long keyOrigin;
  private final boolean stratified;

  RandomBits(long seed, int dimensions, boolean stratified) {
    var seeder = new SplitMix64(seed);
    this.drawOrigin = seeder.nextLong();
    this.keyOrigin = seeder.nextLong();
    this.dimensions = dimensions;
    this.stratified = stratified;
  }

  /** The draws of a seed. They are the same for every lane type; only the speed differs. */
  public static RandomBits of(long seed, int dimensions, boolean stratified, LaneType type) {
    return type == LaneType.SCALAR
        ? new RandomBits(seed, dimensions, stratified)
        : VectorRandomBits.create(seed, dimensions, stratified);
  }

  /** The bits as a number strictly between 0 and 1: the middle of one of 2^32 equal cells. */
  public static double toUnit(int bits) {
    return (Integer.toUnsignedLong(bits) + 0.5) * 0x1p-32;
  }

  /** One draw. */
  public final int get(long sample, int dimension) {
    if (!isStratified(sample)) {
      return (int) (mix(drawState(sample) + INCREMENT * dimension) >>> (32 * (sample & 1)));
    }
    long key = mix(keyState(sample) + INCREMENT * dimension);
    int strataBits = Integer.numberOfTrailingZeros(SampleBlocks.size(sample));
    // The stratum is held in the top bits, where odd multipliers and the xor are each one-to-one.
    int stratum = ((int) sample << -strataBits) * ((int) (key >>> 32) | 1);
    stratum ^= (stratum >>> (strataBits / 2)) & (-1 << -strataBits);
    return stratum * ((int) (key >>> 48) | 1) + (int) key;
  }

  /**
   * Fills a row of {@code width} consecutive samples for each of the dimensions {@code which[from]}
   * to {@code which[to - 1]}. The width is a power of two that divides {@code firstSample}.
   */
  public void fill(long firstSample, int width, int[] which, int from, int to, int[] rows) {
    for (int i = from; i < to; i++) {
      for (int lane = 0; lane < width; lane++) {
        rows[(i - from) * width + lane] = get(firstSample + lane, which[i]);
      }
    }
  }

  /**
   * Fills each row with the {@link #toUnit} of its dimension in {@code which}, where that can be
   * done faster than through {@link #fill}. Returns whether it did.
   */
  public boolean fillUnits(long firstSample, int[] which, LaneArray target) {
    return false;
  }

  final boolean isStratified(long sample) {
    return stratified && SampleBlocks.size(sample) >= SMALLEST_STRATIFIED;
  }

  /** SplitMix64's state as it gives the sample's dimension 0. */
  final long drawState(long sample) {
    return drawOrigin + INCREMENT * ((sample >>> 1) * dimensions + 1);
  }

  /** Likewise for the key of the sample's block. */
  final long keyState(long sample) {
    return keyOrigin
        + INCREMENT * (SampleBlocks.start(sample) / SMALLEST_STRATIFIED * dimensions + 1);
  }

  static long mix(long state) {
    long z = (state ^ (state >>> 30)) * FIRST_MULTIPLIER;
    z = (z ^ (z >>> 27)) * SECOND_MULTIPLIER;
    return z ^ (z >>> 31);
  }
}
