/** Decides which figures a run's results call for, and describes each once as a chart. */
@NullMarked
package org.potentia.internal.report;

import org.jspecify.annotations.NullMarked;
