/** Tables of transitions and observations. */
@NullMarked
package org.potentia.internal.format.csv;

import org.jspecify.annotations.NullMarked;
