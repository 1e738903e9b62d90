/**
 * The limits of the discount: gains at γ = 1, and the order of actions at γ = 0 and 1.
 *
 * <p>{@code LongRun} finds gains in all lanes: {@code Remaining} within each end component, and
 * then {@code Arriving} across them. Both sweep a {@code DriftTable}. A {@code LimitRanker} settles
 * what it can in lanes, and takes the rest one sample at a time. At γ = 1 that is {@code
 * SeriesIteration}, in doubles; a {@code TieTest} tells which of its ties are exact. Where some are
 * not and {@code ExactRanking} would take too long, {@code Doubts} tells which calls stand.
 *
 * <p>Internal: what is public here is for the other solver packages, and may change.
 */
@NullMarked
package org.potentia.solver.limit;

import org.jspecify.annotations.NullMarked;
