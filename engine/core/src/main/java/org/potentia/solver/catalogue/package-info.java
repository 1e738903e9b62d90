/** Names the built-in solvers, and chooses among them and among the rankers. */
@NullMarked
package org.potentia.solver.catalogue;

import org.jspecify.annotations.NullMarked;
