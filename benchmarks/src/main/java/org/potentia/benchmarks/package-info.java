/** JMH benchmarks of drawing, solving and whole estimates. Each reports samples per second. */
@NullMarked
package org.potentia.benchmarks;

import org.jspecify.annotations.NullMarked;
