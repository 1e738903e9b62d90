/** Drawings of grids, and MovingAI maps. */
@NullMarked
package org.potentia.internal.format.grid;

import org.jspecify.annotations.NullMarked;
