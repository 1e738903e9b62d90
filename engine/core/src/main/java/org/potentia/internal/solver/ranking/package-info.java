/**
 * Which actions are optimal. One is if, in exact arithmetic, no other has a higher expected next
 * value. Doubles with a proven bound make most calls, in all lanes at once. {@code ExactRanking}
 * takes each <em>contested</em> sample: one in which they leave some state more than one action.
 */
@NullMarked
package org.potentia.internal.solver.ranking;

import org.jspecify.annotations.NullMarked;
