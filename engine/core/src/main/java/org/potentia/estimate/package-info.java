/**
 * Averages what is measured on each reward sample, and says how sure the average is.
 *
 * <p>A {@link org.potentia.estimate.Recipe} and a {@link org.potentia.estimate.Subject} make a
 * {@link org.potentia.internal.estimate.Job}. Threads take its samples in chunks; each draws,
 * solves and adds to a {@link org.potentia.internal.estimate.Tally}. Tallies add exactly, so any
 * division of the chunks among threads, restarts or machines gives the same bytes. The job turns
 * the total into a table.
 */
@NullMarked
package org.potentia.estimate;

import org.jspecify.annotations.NullMarked;
