/**
 * The tables over beliefs, as jobs. {@code PowerJob} tallies the bounds on POWER, and {@code
 * ChoicesJob} the calls of an {@code ActionClassifier} on which actions are optimal.
 */
@NullMarked
package org.potentia.internal.belief.job;

import org.jspecify.annotations.NullMarked;
