package org.potentia.internal.reward.component;

import java.util.OptionalDouble;
import java.util.OptionalLong;
import org.potentia.internal.exact.BigFloat;
import org.potentia.internal.lanes.RandomBits;
import org.potentia.internal.reward.Scale;
import org.potentia.internal.reward.quantile.InverseCdf;
import org.potentia.internal.reward.quantile.Unrounded;
import org.potentia.reward.RewardSampler.Drawer;

/**
 * A <em>part</em> of a sampler: draws the rewards of some of a model's states, independently of the
 * rest. It may use those states' own dimensions of {@link RandomBits}. No two parts use the same
 * one after the last state's.
 */
public interface ComponentSampler {
  default double low() {
    return 0;
  }

  default double high() {
    return 1;
  }

  /** See {@link InverseCdf#width}. */
  default double width() {
    return high() - low();
  }

  /** A difference between its rewards that matters. A range far beyond it is wide. */
  default double difference() {
    return width();
  }

  /** See {@link InverseCdf#spread}. */
  default double spread() {
    return difference();
  }

  /** The reward of all its states, if that is the same in every sample. */
  default OptionalDouble constant() {
    return OptionalDouble.empty();
  }

  /** The number of its reward functions, if it takes each in turn and draws nothing. */
  default OptionalLong listed() {
    return OptionalLong.empty();
  }

  /** How many dimensions it uses after the last state's. */
  default int extraDimensions() {
    return 0;
  }

  /** How far a reward may be from the exact function of its draws, as a share of the range. */
  default double error() {
    return 0;
  }

  /** Whether {@code low + high - rewards} has the same distribution. */
  default boolean isSymmetric() {
    return false;
  }

  /** Whether each reward is at one end of the range. */
  default boolean isDiscrete() {
    return false;
  }

  /**
   * Otherwise, the number that a unit on this part's own scale stands for, given its state's bits.
   */
  default BigFloat unrounded(double unit, int bits) {
    return Unrounded.PLAIN.of(unit, bits);
  }

  /**
   * Makes one thread's drawer of this part's states.
   *
   * @param scale takes the part's own [0, 1] to the units of the whole sampler
   */
  Drawer drawer(RandomBits bits, int width, Scale scale);

  /** Where this part lies within a wider range. */
  default Scale within(double low, double range) {
    return Scale.of(low(), high() - low(), low, range);
  }
}
