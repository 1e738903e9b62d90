/**
 * The policy iterations, which take one sample at a time, and the linear solving that evaluates a
 * policy.
 *
 * <p>Internal: what is public here is for the other solver packages, and may change.
 */
@NullMarked
package org.potentia.solver.policy;

import org.jspecify.annotations.NullMarked;
