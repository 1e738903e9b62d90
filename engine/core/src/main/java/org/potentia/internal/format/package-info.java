/**
 * What the readers share: text, numbers and tables as people save them. Also the way back, from a
 * model to a file or a table.
 */
@NullMarked
package org.potentia.internal.format;

import org.jspecify.annotations.NullMarked;
