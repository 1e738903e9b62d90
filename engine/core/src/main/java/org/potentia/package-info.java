/**
 * Measures POWER: a state's optimal value, averaged over a distribution of reward functions (Turner
 * et al., "Optimal Policies Tend to Seek Power", 2021). Start at {@link org.potentia.Power}.
 */
@NullMarked
package org.potentia;

import org.jspecify.annotations.NullMarked;
