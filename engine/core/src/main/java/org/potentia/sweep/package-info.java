/**
 * Runs every combination of some options into one table. {@code SweepFile} lists the values, {@code
 * SweepOptions} reads them through the table of options, and a {@link org.potentia.sweep.Sweep}
 * checks and runs the jobs. Jobs are made from their numbers when needed, and finished ones live on
 * disk, so memory follows the threads rather than the jobs.
 */
@NullMarked
package org.potentia.sweep;

import org.jspecify.annotations.NullMarked;
