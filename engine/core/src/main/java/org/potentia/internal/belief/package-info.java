/**
 * Beliefs in doubles and in fractions, Bayes' rule, and the MDP on a set of beliefs. Those that get
 * rows in a table, the {@code StartBeliefs}, are the <em>roots</em> from which the others are
 * reached.
 */
@NullMarked
package org.potentia.internal.belief;

import org.jspecify.annotations.NullMarked;
