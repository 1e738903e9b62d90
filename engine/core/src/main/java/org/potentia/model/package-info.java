/** Immutable sparse MDPs and POMDPs, and the grids that generate them. */
@NullMarked
package org.potentia.model;

import org.jspecify.annotations.NullMarked;
