/** Reads and writes models. {@link org.potentia.format.Models} picks the reader for a source. */
@NullMarked
package org.potentia.format;

import org.jspecify.annotations.NullMarked;
