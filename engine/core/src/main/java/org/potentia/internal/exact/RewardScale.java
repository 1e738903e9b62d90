package org.potentia.internal.exact;

/**
 * What a batch's units stand for: a reward is {@code low + range × unit}.
 *
 * @param exact one thread's access to the numbers that decide ties
 */
public record RewardScale(double low, double range, ExactRewards exact) {}
