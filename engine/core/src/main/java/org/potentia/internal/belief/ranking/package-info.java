/** Which of a belief's actions are optimal, from the bounds on their values. */
@NullMarked
package org.potentia.internal.belief.ranking;

import org.jspecify.annotations.NullMarked;
