/**
 * What to estimate, and how to watch it.
 *
 * <p>{@link org.potentia.estimate.Settings} hold the discount, the rewards and the samples to take;
 * give them to {@link org.potentia.Power}. A {@link org.potentia.estimate.Recipe} can ask for other
 * estimates too, as of chosen beliefs or two agents. A {@link org.potentia.estimate.Monitor} is
 * told of progress and notes. Any division of the samples among threads, restarts or machines gives
 * the same bytes.
 */
@NullMarked
package org.potentia.estimate;

import org.jspecify.annotations.NullMarked;
