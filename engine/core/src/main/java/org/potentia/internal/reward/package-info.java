/** How samples of rewards reach the solvers. */
@NullMarked
package org.potentia.internal.reward;

import org.jspecify.annotations.NullMarked;
