/**
 * The graph of a model's moves: its components, and the orders in which states are stored, swept
 * and eliminated.
 *
 * <p>Internal: what is public here is for the other solver packages, and may change.
 */
@NullMarked
package org.potentia.solver.graph;

import org.jspecify.annotations.NullMarked;
