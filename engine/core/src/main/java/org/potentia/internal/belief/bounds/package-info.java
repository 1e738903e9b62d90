/**
 * Bounds for a POMDP whose beliefs do not close: above by interpolation between beliefs (Lovejoy,
 * 1991), and below by a finite-state controller.
 *
 * <p>A {@code BoundPlan} is fixed before any sample is drawn:
 *
 * <ul>
 *   <li>If the reachable beliefs close ({@code Closure}), their MDP goes to the ordinary solvers.
 *   <li>If not, {@code Refinement} grows a {@code BeliefSet}, whose MDP bounds every sample from
 *       above, and builds a {@code Controller} on it, which bounds every sample from below.
 * </ul>
 *
 * <p>Each thread's {@code ValueBounds} solves batches by that plan.
 */
@NullMarked
package org.potentia.internal.belief.bounds;

import org.jspecify.annotations.NullMarked;
