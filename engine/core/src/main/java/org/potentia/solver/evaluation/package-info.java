/**
 * Stochastic policies, one for each lane: their evaluation in both directions, and best responses
 * to them. A {@link org.potentia.solver.evaluation.View} is what given policies leave of a model,
 * and a {@link org.potentia.solver.evaluation.Stage} solves it.
 */
@NullMarked
package org.potentia.solver.evaluation;

import org.jspecify.annotations.NullMarked;
