/**
 * How samples of rewards reach the solvers. A {@code RewardSource} numbers a sampler's samples
 * under one seed, and each thread's {@code RewardFeed} moves them into the solver's lanes. On the
 * way a {@code DerivedSampler} may transform them.
 */
@NullMarked
package org.potentia.internal.reward;

import org.jspecify.annotations.NullMarked;
