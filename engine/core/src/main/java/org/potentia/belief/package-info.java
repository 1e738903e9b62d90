/**
 * POWER where the agent does not see the state, and acts on a belief b that earns b·r.
 *
 * <p>{@link org.potentia.belief.BeliefSettings} makes the recipe. Before any sample is drawn, it
 * fixes a {@code BoundPlan} for the {@code StartBeliefs}, the beliefs that get rows:
 *
 * <ul>
 *   <li>If the reachable beliefs close ({@code Closure}), the {@link org.potentia.belief.BeliefMdp}
 *       goes to the ordinary solvers.
 *   <li>If not, {@code Refinement} grows a {@code BeliefSet}, whose MDP bounds every sample from
 *       above, and builds a {@code Controller} on it, which bounds every sample from below.
 * </ul>
 *
 * <p>Each thread's {@code ValueBounds} solves batches by that scheme. {@code PowerJob} tallies the
 * bounds, and {@code ChoicesJob} the verdicts of a {@code ActionClassifier} on which actions are
 * optimal.
 */
@NullMarked
package org.potentia.belief;

import org.jspecify.annotations.NullMarked;
