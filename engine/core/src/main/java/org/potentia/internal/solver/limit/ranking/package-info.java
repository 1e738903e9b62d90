/**
 * The order of actions at γ = 0 and 1: in lanes as far as bounds allow, then a sample at a time.
 */
@NullMarked
package org.potentia.internal.solver.limit.ranking;

import org.jspecify.annotations.NullMarked;
