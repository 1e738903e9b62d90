/** Veinott's policy iteration on one sample, in doubles, by the Laurent series of its values. */
@NullMarked
package org.potentia.internal.solver.limit.series;

import org.jspecify.annotations.NullMarked;
