/**
 * The value iterations, and the tables and kernels of their Bellman backups.
 *
 * <p>Internal: what is public here is for the other solver packages, and may change.
 */
@NullMarked
package org.potentia.solver.iteration;

import org.jspecify.annotations.NullMarked;
