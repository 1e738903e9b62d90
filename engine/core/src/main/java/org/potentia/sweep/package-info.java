/**
 * Runs every combination of some options into one table. Start from {@link
 * org.potentia.sweep.Sweep}. Jobs are made from their numbers when needed, and finished ones live
 * on disk, so memory follows the threads rather than the jobs.
 *
 * <p>In the source, {@code SweepFile} lists the values, and {@code SweepOptions} reads them through
 * the table of options.
 */
@NullMarked
package org.potentia.sweep;

import org.jspecify.annotations.NullMarked;
