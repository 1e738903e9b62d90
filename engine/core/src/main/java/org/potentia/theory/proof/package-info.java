/**
 * Checks the premises of the power-seeking theorems, and certifies those that hold.
 *
 * <p>Each premise says that an involution of the states copies one set of outcomes into another.
 * {@link org.potentia.theory.proof.Theorems} states the premises, a pruned search finds the
 * involution, and {@link org.potentia.theory.proof.Checker}, which shares no code with the search,
 * verifies it before any verdict is given.
 */
@NullMarked
package org.potentia.theory.proof;

import org.jspecify.annotations.NullMarked;
