/** NumPy's and SciPy's arrays. */
@NullMarked
package org.potentia.internal.format.array;

import org.jspecify.annotations.NullMarked;
