package org.potentia.internal.reward;

import java.util.OptionalLong;
import org.potentia.internal.exact.ExactRewards;
import org.potentia.internal.exact.RewardScale;
import org.potentia.internal.lanes.LaneArray;
import org.potentia.internal.lanes.LaneType;
import org.potentia.internal.lanes.RandomBits;
import org.potentia.reward.RewardSampler;

/** A numbered sequence of reward functions: sample i depends only on these fields and on i. */
public record RewardSource(RewardSampler sampler, long seed, boolean stratified) {
  /**
   * Makes one thread's feed into an array with a row for each state.
   *
   * @param stateOfRow which state each row holds
   */
  public RewardFeed feed(LaneArray target, int[] stateOfRow) {
    return new RewardFeed(sampler, bits(target.type()), target, stateOfRow);
  }

  /** Makes one thread's random bits, for a {@link RewardSampler#drawer}. */
  public RandomBits bits(LaneType type) {
    return RandomBits.of(seed, sampler.dimensions(), stratified, type);
  }

  /** Makes one thread's access to the numbers that decide ties. */
  public ExactRewards exact() {
    return sampler.exact(bits(LaneType.SCALAR));
  }

  /** Makes one thread's account of what the units stand for. */
  public RewardScale scale() {
    return new RewardScale(sampler.low(), sampler.range(), exact());
  }

  /** The same seed and sampling, for another sampler. */
  public RewardSource with(RewardSampler other) {
    return new RewardSource(other, seed, stratified);
  }

  /** Whether so many of the first samples have the distribution's own mean. */
  public boolean isExact(long samples) {
    return sampler.isConstant()
        || (sampler.isExhaustive() && sampler.listed().equals(OptionalLong.of(samples)));
  }

  /** A bound in units as one on rewards. */
  public double rewardError(double unitError) {
    return sampler.range() * unitError + conversionError();
  }

  /** The most that {@link #reward} adds by rounding. */
  public double conversionError() {
    return sampler.range() == 0 ? 0 : 2 * Math.ulp(Math.abs(sampler.low()) + sampler.range());
  }

  /** The reward that a number in units stands for. */
  public double reward(double unit) {
    return sampler.low() + sampler.range() * unit;
  }
}
