/** Makes models from a seed. The same arguments give the same model on any machine. */
@NullMarked
package org.potentia.internal.generate;

import org.jspecify.annotations.NullMarked;
