/**
 * Judges two sides exactly under one reward, and counts such judgements over an orbit.
 *
 * <p>The <em>orbit</em> of a reward vector is the set of its distinct rearrangements. One side is
 * <em>≥most</em> the other if it wins at least as many members as it loses, in every orbit, and
 * <em>n-fold</em> so if it wins n times as many. Ties abstain.
 */
@NullMarked
package org.potentia.theory.vote;

import org.jspecify.annotations.NullMarked;
