/**
 * Runs every combination of some settings into one table. A {@link org.potentia.sweep.SweepFile}
 * lists the values, an {@link org.potentia.sweep.Interpreter} says what they mean, and a {@link
 * org.potentia.sweep.Sweep} checks and runs the jobs. Jobs are made from their numbers when needed,
 * and finished ones live on disk, so memory follows the threads rather than the jobs.
 */
@NullMarked
package org.potentia.sweep;

import org.jspecify.annotations.NullMarked;
