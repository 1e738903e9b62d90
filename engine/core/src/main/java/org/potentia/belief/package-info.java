/**
 * POWER where the agent does not see the state, and acts on a belief b that earns b·r.
 *
 * <p>{@link org.potentia.belief.BeliefSettings} says which beliefs get rows, and makes the recipe.
 * If finitely many beliefs can be reached, and they are within its budget, they form a {@link
 * org.potentia.belief.BeliefMdp}, which is solved as any MDP is. If not, each sample is bounded
 * from above and below, and the results allow for the gap.
 */
@NullMarked
package org.potentia.belief;

import org.jspecify.annotations.NullMarked;
