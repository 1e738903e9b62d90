/**
 * The graph of a model's moves: its components, and the orders in which states are stored, swept
 * and eliminated.
 */
@NullMarked
package org.potentia.internal.solver.graph;

import org.jspecify.annotations.NullMarked;
