/**
 * Exact values for deterministic models whose cycles can be undone, by passing rewards along the
 * moves.
 */
@NullMarked
package org.potentia.internal.solver.propagation;

import org.jspecify.annotations.NullMarked;
