/**
 * The optimal gain in all lanes. {@code EndComponentGain} finds it within each end component, and
 * {@code QuotientSolver} across them. Each tries sweeps, then policy iteration in all lanes, then
 * one sample at a time, and last {@code PreciseIteration}.
 */
@NullMarked
package org.potentia.internal.solver.limit.gain;

import org.jspecify.annotations.NullMarked;
