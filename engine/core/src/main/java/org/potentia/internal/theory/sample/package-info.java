/**
 * A {@code PairedComparison} scores both sides on each sample: by the vector solver on a model of
 * any size, or by an {@code ExactComparison} among listed options.
 */
@NullMarked
package org.potentia.internal.theory.sample;

import org.jspecify.annotations.NullMarked;
