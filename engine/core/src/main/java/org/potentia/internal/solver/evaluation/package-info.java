/**
 * Stochastic policies, one for each lane: their values and long runs, and best responses to them.
 * An {@code InducedMdp} is what given policies leave of a model: its shape is the same for all
 * samples, and its probabilities differ by lane. A {@code BestResponse} solves it.
 */
@NullMarked
package org.potentia.internal.solver.evaluation;

import org.jspecify.annotations.NullMarked;
