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
 * <p>In the source, this package is the language of specs. {@code Specs} reads the text into a
 * {@code Marginal}, a {@code Joint}, or a {@code Composite} of one with clauses. {@code
 * SamplerBuilder} applies that to a model, with {@code FeatureMapBuilder} under {@code by} or
 * {@code features}. The samplers that they make are in {@code org.potentia.internal.reward}.
 */
@NullMarked
package org.potentia.reward;

import org.jspecify.annotations.NullMarked;
