/**
 * Value iteration for γ below 1 (Puterman, <i>Markov Decision Processes</i>, chapter 6), on a batch
 * of reward samples at once.
 *
 * <p>With rewards r in [0, 1], the solvers find the normalised values W = (1-γ)V, the fixed point
 * of the Bellman operator
 *
 * <pre>  (TW)(s) = (1-γ) r(s) + γ max_a Σ_t P(t|s,a) W(t).</pre>
 *
 * <p>A <em>backup</em> applies it at one state, and a <em>sweep</em> at every state. The solvers
 * differ in the order of the backups and in what they do between sweeps. They share the stopping
 * rule ({@code ValueIteration}), the error bound ({@code Residuals}) and the backups ({@code
 * BellmanOperator}). In the bounds, u is {@link org.potentia.internal.lanes.LaneType#roundoff}.
 */
@NullMarked
package org.potentia.internal.solver.iteration;

import org.jspecify.annotations.NullMarked;
