/**
 * Solves slices of jobs on Apache Spark. The driver schedules, joins tallies and saves checkpoints
 * just as it does for its own threads; each slice is one Spark task, which Spark retries if its
 * executor is lost.
 */
@NullMarked
package org.potentia.spark;

import org.jspecify.annotations.NullMarked;
