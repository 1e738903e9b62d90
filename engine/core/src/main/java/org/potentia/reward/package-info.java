/**
 * Distributions of reward functions, and the rewards of each sample.
 *
 * <p>A {@link org.potentia.reward.Rewards} is a value that {@code Specs} reads from text. Applied
 * to a model it becomes a {@link org.potentia.reward.RewardSampler}: {@code SamplerBuilder} sorts
 * the states into {@code ComponentSampler}s, one for each distribution, and {@code DrawnSampler}
 * puts those on one scale. A file of vectors becomes a {@code ListedSampler}. A {@link
 * org.potentia.internal.reward.RewardFeed} moves a sampler's batches into the solver's lanes.
 *
 * <p>Every part is a fixed function of a fixed number of uniform draws, mostly their quantiles.
 * Nothing is rejected and drawn again. So a sample depends only on the seed and its index, and
 * stratifying the draws stratifies the rewards. {@code ExactQuantiles} that are slow become an
 * {@code OctaveFit} or a {@code QuantileTable}, whose {@code ApproximationError} ends up in every
 * interval.
 */
@NullMarked
package org.potentia.reward;

import org.jspecify.annotations.NullMarked;
