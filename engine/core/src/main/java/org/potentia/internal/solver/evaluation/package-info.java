/**
 * Stochastic policies, one for each lane: their evaluation in both directions, and best responses
 * to them. A {@link org.potentia.internal.solver.evaluation.InducedMdp} is what given policies
 * leave of a model, and a {@link org.potentia.internal.solver.evaluation.BestResponse} solves it.
 */
@NullMarked
package org.potentia.internal.solver.evaluation;

import org.jspecify.annotations.NullMarked;
