/** Which figures a run calls for. */
@NullMarked
package org.potentia.internal.report;

import org.jspecify.annotations.NullMarked;
