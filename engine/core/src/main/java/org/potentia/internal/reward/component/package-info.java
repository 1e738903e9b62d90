/**
 * Rewards that are drawn. A {@code ComponentSampler} draws the states that have one distribution,
 * and {@code DrawnSampler} puts those on one scale.
 */
@NullMarked
package org.potentia.internal.reward.component;

import org.jspecify.annotations.NullMarked;
