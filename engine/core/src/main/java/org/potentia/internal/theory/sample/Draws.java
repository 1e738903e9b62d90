package org.potentia.internal.theory.sample;

import org.potentia.internal.lanes.RandomBits;
import org.potentia.reward.RewardSampler;

/** One batch of a sampler's units, as plain doubles. */
final class Draws {
  private final RewardSampler.Drawer drawer;
  private final double[][] units;

  Draws(RewardSampler sampler, RandomBits bits, int stateCount, int width) {
    drawer = sampler.drawer(bits, width);
    units = new double[stateCount][width];
  }

  /** The units by state and lane, until the next call. */
  double[][] draw(long firstSample) {
    drawer.draw(
        firstSample,
        (state, row, offset) ->
            System.arraycopy(row, offset, units[state], 0, units[state].length));
    return units;
  }
}
