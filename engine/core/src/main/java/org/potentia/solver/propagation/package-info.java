/**
 * Exact values for deterministic models whose cycles can be undone, by passing rewards along the
 * moves.
 *
 * <p>Internal: what is public here is for the other solver packages, and may change.
 */
@NullMarked
package org.potentia.solver.propagation;

import org.jspecify.annotations.NullMarked;
