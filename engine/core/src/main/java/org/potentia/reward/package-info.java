/** Distributions of reward functions, and the rewards of each sample. */
@NullMarked
package org.potentia.reward;

import org.jspecify.annotations.NullMarked;
