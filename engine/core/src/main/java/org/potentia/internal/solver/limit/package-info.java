/**
 * What the solvers at γ = 1 share: end components, and the tables and kernels for the expected
 * change of a potential.
 */
@NullMarked
package org.potentia.internal.solver.limit;

import org.jspecify.annotations.NullMarked;
