/** Beliefs in doubles and in fractions, Bayes' rule, and the MDP on a set of beliefs. */
@NullMarked
package org.potentia.internal.belief;

import org.jspecify.annotations.NullMarked;
