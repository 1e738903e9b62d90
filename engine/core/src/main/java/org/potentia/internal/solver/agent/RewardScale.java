package org.potentia.internal.solver.agent;

import org.potentia.internal.exact.ExactRewards;

/**
 * What a batch's units stand for: a reward is {@code low + range × unit}.
 *
 * @param exact one thread's access to the numbers that decide ties
 */
public record RewardScale(double low, double range, ExactRewards exact) {}
