/**
 * Compares two sides on sampled rewards: mean differences, and votes of orbits that cannot be
 * counted exactly. Start from {@link org.potentia.theory.sample.Sampling}.
 */
@NullMarked
package org.potentia.theory.sample;

import org.jspecify.annotations.NullMarked;
