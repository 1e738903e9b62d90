/**
 * The policy iterations, which take one sample at a time, and the linear solving that evaluates a
 * policy: backward for its values, and forward for its {@code StateDistributions}.
 */
@NullMarked
package org.potentia.internal.solver.policy;

import org.jspecify.annotations.NullMarked;
