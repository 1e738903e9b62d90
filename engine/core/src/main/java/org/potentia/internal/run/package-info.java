/** The table of options, and resumable runs, on threads or a cluster. */
@NullMarked
package org.potentia.internal.run;

import org.jspecify.annotations.NullMarked;
