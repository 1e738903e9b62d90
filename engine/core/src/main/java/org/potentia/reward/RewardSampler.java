package org.potentia.reward;

import it.unimi.dsi.fastutil.ints.Int2DoubleOpenHashMap;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.DoubleUnaryOperator;
import org.potentia.internal.exact.ExactRewards;
import org.potentia.internal.exact.ExactVector;
import org.potentia.internal.lanes.RandomBits;
import org.potentia.internal.reward.EpisodicSampler;
import org.potentia.internal.reward.Permuted;
import org.potentia.model.Mdp;

/**
 * A distribution of reward functions on one model's states. It gives rewards in <em>units</em>: a
 * reward is {@code low() + range() * unit}, and units always lie in [0, 1]. {@link #drawer} and
 * {@link #exact} are for the engine's own use.
 */
public interface RewardSampler {
  double low();

  /** Not negative. */
  double range();

  /**
   * What the default tolerance is a share of. It is less than the range where that stretches to
   * cover a long tail, or is {@linkplain #isWide wide}.
   */
  default double spread() {
    return range();
  }

  /**
   * Whether the range dwarfs the differences between rewards that matter, as it does beside a large
   * penalty. Such rewards need finer solving and summing.
   */
  default boolean isWide() {
    return false;
  }

  /** Whether every sample is the same reward function, so that one is enough. */
  default boolean isConstant() {
    return false;
  }

  /** Whether the distribution is known to be log-concave, as uniform and normal ones are. */
  default boolean isLogConcave() {
    return false;
  }

  /**
   * The most by which one state's reward differs between samples. An unbounded tail counts as far
   * as a run of this many samples could miss.
   */
  default double variation(long samples) {
    return range();
  }

  /** Sets each state's least and greatest unit. */
  default void support(double[] least, double[] most) {
    Arrays.fill(least, 0);
    Arrays.fill(most, 1);
  }

  /**
   * How far a reward may be from the exact quantile of its draw, in the rewards' own scale. No
   * average of rewards, POWER included, moves by more than they all do.
   */
  default double drawError() {
    return 0;
  }

  /**
   * Like {@link #drawError}, for an average of rewards that is known to be at least the argument.
   * One that high gives little weight to far lower rewards, and so to their errors.
   */
  default DoubleUnaryOperator averageDrawError() {
    double error = drawError();
    return _ -> error;
  }

  /** How many uniform draws make one sample. */
  int dimensions();

  /** Whether each state's unit is simply the uniform draw of its own dimension. */
  default boolean isUniform() {
    return false;
  }

  /** Whether stratified draws may be used, and lower the variance. */
  default boolean isStratifiable() {
    return true;
  }

  /** Whether the states' rewards are independent of each other. */
  default boolean isIndependent() {
    return false;
  }

  /** Each state's distribution, if they are {@linkplain #isIndependent independent}; else none. */
  default List<Marginal> marginals() {
    return List.of();
  }

  /** Whether they are independent, and all have one distribution. */
  default boolean isIid() {
    return false;
  }

  /** Whether two different averages of the rewards are known to be equal with probability 0. */
  default boolean isContinuous() {
    return false;
  }

  /** Whether taking every unit from 1 leaves the distribution as it is. */
  default boolean isSymmetric() {
    return false;
  }

  /** What the user should be told about these rewards, or about results that rest on them. */
  default List<String> notes() {
    return List.of();
  }

  /** The same samples, with the reward of each state s moved to state {@code image[s]}. */
  default RewardSampler permuted(int[] image) {
    return new Permuted(this, image);
  }

  /**
   * The same samples for a model of so many states, and 0 for the {@link Mdp#episodic} last one.
   */
  default RewardSampler episodic(int states) {
    return new EpisodicSampler(this, states);
  }

  /** The number of samples, where they are listed rather than drawn. */
  default OptionalLong listed() {
    return OptionalLong.empty();
  }

  /**
   * Whether the {@link #listed} samples are the whole distribution, so that their mean is exact.
   */
  default boolean isExhaustive() {
    return false;
  }

  /** Makes what one thread needs to draw {@code width} samples at a time. */
  Drawer drawer(RandomBits bits, int width);

  /**
   * Makes what one thread needs to find the numbers that the units stand for. By default, each
   * reward is the simplest fraction within a few ulps of it.
   */
  default ExactRewards exact(RandomBits bits) {
    Drawer drawer = drawer(bits, 1);
    var rewards = new Int2DoubleOpenHashMap();
    return ExactRewards.shifted(
        sample -> {
          drawer.draw(
              sample, (state, units, at) -> rewards.put(state, low() + range() * units[at]));
          return ExactVector.of(rewards, low());
        },
        low(),
        range());
  }

  /** Draws batches. A sample's units depend only on the bits and its index. */
  interface Drawer {
    /** Puts every state's units once. The width divides {@code firstSample}. */
    void draw(long firstSample, Sink sink);
  }

  /** Takes a batch's units, state by state. */
  interface Sink {
    /** Takes a state's units for consecutive samples, from {@code units[offset]} on. */
    void put(int state, double[] units, int offset);

    /** Takes {@code count} rows of units, for {@code states[from]} and the states after it. */
    default void putRows(int[] states, int from, int count, double[] units, int width) {
      for (int row = 0; row < count; row++) {
        put(states[from + row], units, row * width);
      }
    }
  }
}
