/** Paired comparisons on sampled rewards. */
@NullMarked
package org.potentia.internal.theory.sample;

import org.jspecify.annotations.NullMarked;
