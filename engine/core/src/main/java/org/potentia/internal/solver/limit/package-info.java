/**
 * The limits of the discount: gains at γ = 1, and the order of actions at γ = 0 and 1. This package
 * holds what its sub-packages share: end components, and the expected change of a potential.
 *
 * <p>{@code LongRun} finds gains in all lanes. A {@code LimitRanker} settles what it can in lanes,
 * and takes the rest one sample at a time. At γ = 1 that is {@code VeinottIteration}, in doubles; a
 * {@code TieTest} tells which of its ties are exact. Where some are not and {@code ExactRanking}
 * would take too long, {@code UndecidedBounds} tells which calls stand.
 */
@NullMarked
package org.potentia.internal.solver.limit;

import org.jspecify.annotations.NullMarked;
