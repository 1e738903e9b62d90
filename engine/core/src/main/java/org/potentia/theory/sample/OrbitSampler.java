package org.potentia.theory.sample;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.potentia.internal.exact.ExactRewards;
import org.potentia.internal.exact.ExactVector;
import org.potentia.internal.lanes.RandomBits;
import org.potentia.internal.theory.vote.Orbit;
import org.potentia.reward.RewardSampler;

/** A reward vector's rearrangements: each of them once if they are few enough, or random ones. */
final class OrbitSampler implements RewardSampler {
  private final Orbit orbit;
  private final long samples;
  private final double low;
  private final double range;
  private final double[] reward;
  private final double[] units;

  OrbitSampler(double[] reward, long mostSamples) {
    this.reward = reward.clone();
    orbit = Orbit.of(reward);
    samples = Math.min(orbit.size(), mostSamples);
    low = Arrays.stream(reward).min().orElseThrow();
    range = Arrays.stream(reward).max().orElseThrow() - low;
    units = Arrays.stream(reward).map(value -> range == 0 ? 0 : (value - low) / range).toArray();
  }

  Orbit orbit() {
    return orbit;
  }

  long samples() {
    return samples;
  }

  /** A sample's member. A random permutation is as likely to give one member as any other. */
  int[] member(RandomBits bits, long sample) {
    if (samples == orbit.size()) {
      return orbit.member(sample % samples);
    }
    int[] sources = IntStream.range(0, units.length).toArray();
    for (int state = sources.length - 1; state > 0; state--) {
      IntArrays.swap(
          sources, state, (int) (RandomBits.toUnit(bits.get(sample, state)) * (state + 1)));
    }
    return sources;
  }

  @Override
  public double low() {
    return low;
  }

  @Override
  public double range() {
    return range;
  }

  @Override
  public int dimensions() {
    return units.length;
  }

  @Override
  public ExactRewards exact(RandomBits bits) {
    ExactVector given = ExactVector.of(state -> reward[state], low);
    return ExactRewards.shifted(
        sample -> {
          int[] sources = member(bits, sample);
          return given.gathered(state -> sources[state]);
        },
        low,
        range);
  }

  @Override
  public Drawer drawer(RandomBits bits, int width) {
    int[][] members = new int[width][];
    double[] row = new double[width];
    return (firstSample, sink) -> {
      Arrays.setAll(members, lane -> member(bits, firstSample + lane));
      for (int state = 0; state < units.length; state++) {
        for (int lane = 0; lane < width; lane++) {
          row[lane] = units[members[lane][state]];
        }
        sink.put(state, row, 0);
      }
    };
  }
}
