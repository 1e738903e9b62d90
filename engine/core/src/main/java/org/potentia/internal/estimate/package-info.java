/**
 * Averages what is measured on each reward sample, and says how sure the average is.
 *
 * <p>A {@link org.potentia.estimate.Recipe} and a {@link org.potentia.estimate.Subject} make a
 * {@link org.potentia.internal.estimate.Job}. Threads take its samples in slices; each draws,
 * solves and adds to a {@link org.potentia.internal.estimate.Tally}. Tallies add exactly, so the
 * division into slices cannot change a result. The job turns the total into a table.
 */
@NullMarked
package org.potentia.internal.estimate;

import org.jspecify.annotations.NullMarked;
