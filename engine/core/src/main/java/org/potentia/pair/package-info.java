/**
 * POWER for two agents who move at once: H, a human, and A, an AI (Harris and Suo, POWERplay).
 *
 * <p>For each sample, H finds its best response to A's seed policy, and A its best response to
 * that. H does not adapt: its POWER is what its policy earns against A's new one. A policy spreads
 * evenly over the actions that tie for best.
 *
 * <p>Each of these steps solves the MDP that the other agent's policy leaves of the {@link
 * org.potentia.pair.JointModel}. Values are normalised and bounded as in {@link
 * org.potentia.solver}. They are doubles, because one misjudged tie would move the next step's
 * values by far more than any tolerance.
 *
 * <p>Start from {@link org.potentia.pair.PairRecipe}.
 */
@NullMarked
package org.potentia.pair;

import org.jspecify.annotations.NullMarked;
