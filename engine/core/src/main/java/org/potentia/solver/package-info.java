/**
 * Solves one MDP for a batch of reward functions, and proves how far off the answer can be.
 *
 * <p>Rewards r lie in [0, 1] and the unknown is the normalised value W = (1-γ)V, the fixed point of
 *
 * <pre>  (TW)(s) = (1-γ) r(s) + γ max_a Σ_t P(t|s,a) W(t).</pre>
 *
 * <p>A sample's POWER at s is max_a Σ_t P(t|s,a) W(t). Every bound rests on one fact (MacQueen,
 * 1966): for any X, each entry of W - X lies between the least and the greatest entry of (TX - X) /
 * (1-γ). {@code docs/methods/accuracy.md} adds the rounding.
 *
 * <p>{@link org.potentia.solver.catalogue.Solvers} names the built-in solvers. To add your own,
 * implement {@link org.potentia.solver.SampleSolver}.
 */
@NullMarked
package org.potentia.solver;

import org.jspecify.annotations.NullMarked;
