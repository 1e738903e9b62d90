/**
 * The quantile functions that turn uniform draws into rewards. {@code InverseCdfs} has each
 * distribution's. Slow {@code ExactQuantiles} become an {@code OctaveFit} or a {@code
 * QuantileTable}, with an {@code ApproximationError}.
 */
@NullMarked
package org.potentia.internal.reward.quantile;

import org.jspecify.annotations.NullMarked;
