/**
 * Lists, exactly, where policies can take an agent from one state or belief.
 *
 * <p>A policy's <em>visit distribution</em> is f(γ) = Σ γ^t E[b_t], where b_t is the state's unit
 * vector, or the belief, at step t. Its value under reward r is f(γ)·r. Its <em>recurrent state
 * distribution</em> (RSD) is the limit of (1 - γ) f(γ) at 1. Either is an {@link
 * org.potentia.theory.option.Outcome}; the sets F(s) and RSD(s) are each a {@link
 * org.potentia.theory.option.Menu}; and {@link org.potentia.theory.option.Options} finds both.
 */
@NullMarked
package org.potentia.theory.option;

import org.jspecify.annotations.NullMarked;
