/** Jobs, and how their samples are shared among threads, tallied and turned into intervals. */
@NullMarked
package org.potentia.internal.estimate;

import org.jspecify.annotations.NullMarked;
