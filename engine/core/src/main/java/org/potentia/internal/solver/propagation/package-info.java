/** Exact values for deterministic models, by passing rewards along the moves. */
@NullMarked
package org.potentia.internal.solver.propagation;

import org.jspecify.annotations.NullMarked;
