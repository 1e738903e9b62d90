package org.potentia.reward;

import java.util.OptionalLong;
import org.potentia.lanes.RandomBits;

/**
 * A distribution of reward functions on one model's states. It gives rewards in <em>units</em>: a
 * reward is {@code low() + range() * unit}, and the units of a bounded distribution lie in [0, 1].
 */
public interface RewardSampler {
  double low();

  /** Not negative. For an unbounded distribution, a typical spread. */
  double range();

  default boolean isBounded() {
    return true;
  }

  /** How many draws of {@link RandomBits} make one sample. */
  int dimensions();

  /** Whether each state's unit is simply {@link RandomBits#toUnit} of its own dimension. */
  default boolean isUniform() {
    return false;
  }

  /** Whether stratified draws may be used, and lower the variance. */
  default boolean isStratifiable() {
    return true;
  }

  /** The number of samples, where they are listed rather than drawn. */
  default OptionalLong listed() {
    return OptionalLong.empty();
  }

  /** Makes what one thread needs to draw {@code width} samples at a time. */
  Drawer drawer(RandomBits bits, int width);

  /** Draws batches. A sample's units depend only on the bits and its index. */
  interface Drawer {
    /** Puts every state's units once. The width divides {@code firstSample}. */
    void draw(long firstSample, Sink sink);
  }

  /** Takes a batch's units, state by state. */
  interface Sink {
    /** Takes a state's units for consecutive samples, from {@code units[offset]} on. */
    void put(int state, double[] units, int offset);
  }
}
