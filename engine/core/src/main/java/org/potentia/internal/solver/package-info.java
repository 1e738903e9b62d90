/**
 * What every solver works with. A {@link org.potentia.solver.Solver} turns a {@code Problem} into a
 * {@code Plan}, which gives each thread a {@code Batch}. A {@code Ranker} finds the optimal actions
 * in a solved batch. The built-in solvers lie in the sub-packages, and {@link org.potentia.solver}
 * states the mathematics.
 */
@NullMarked
package org.potentia.internal.solver;

import org.jspecify.annotations.NullMarked;
