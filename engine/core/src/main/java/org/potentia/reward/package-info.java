/**
 * Distributions of reward functions, and the rewards of each sample.
 *
 * <p>Start from {@link org.potentia.reward.Rewards}, by a factory or from the text that {@code
 * --rewards} takes. Applied to a model it becomes a {@link org.potentia.reward.RewardSampler}.
 *
 * <p>Every distribution is a fixed function of a fixed number of uniform draws, mostly their
 * quantiles. Nothing is rejected and drawn again. So a sample depends only on the seed and its
 * index, and stratifying the draws stratifies the rewards. Slow quantile functions are
 * approximated, and every interval allows for that error.
 *
 * <p>In the source, {@code Specs} reads the text. {@code SamplerBuilder} sorts the states into
 * <em>parts</em>, a {@code ComponentSampler} for each distribution, and {@code DrawnSampler} puts
 * those on one scale. Under {@code by} or {@code features} those draw the weights of a {@code
 * FeatureSampler}, which {@code FeatureMapBuilder} makes. A file of vectors becomes a {@code
 * ListedSampler}. Slow {@code ExactQuantiles} become an {@code OctaveFit} or a {@code
 * QuantileTable}, with an {@code ApproximationError}.
 */
@NullMarked
package org.potentia.reward;

import org.jspecify.annotations.NullMarked;
