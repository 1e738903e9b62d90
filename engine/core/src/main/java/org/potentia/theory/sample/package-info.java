/**
 * Compares two sides on sampled rewards, with the estimate engine: mean differences, and votes of
 * orbits that cannot be counted exactly.
 *
 * <p>A {@link org.potentia.internal.theory.sample.PairedComparison} scores both sides on each
 * sample, by the vector solver on a model of any size, or by an exact contest among listed options.
 */
@NullMarked
package org.potentia.theory.sample;

import org.jspecify.annotations.NullMarked;
