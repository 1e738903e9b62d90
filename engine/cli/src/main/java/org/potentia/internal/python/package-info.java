/**
 * The Java side of the package in {@code python/}, which ships with it. Arrays cross whole, and
 * nothing here calls back into Python, so no worker waits for the interpreter's lock.
 */
@NullMarked
package org.potentia.internal.python;

import org.jspecify.annotations.NullMarked;
