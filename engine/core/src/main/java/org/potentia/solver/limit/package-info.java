/**
 * The limits of the discount: gains at γ = 1, and the order of actions at γ = 0 and 1.
 *
 * <p>Internal: what is public here is for the other solver packages, and may change.
 */
@NullMarked
package org.potentia.solver.limit;

import org.jspecify.annotations.NullMarked;
