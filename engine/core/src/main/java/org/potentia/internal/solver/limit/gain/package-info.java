/** The optimal gain in all lanes: first within each end component, and then across them. */
@NullMarked
package org.potentia.internal.solver.limit.gain;

import org.jspecify.annotations.NullMarked;
