/** The explicit formats of PRISM and Storm. */
@NullMarked
package org.potentia.internal.format.prism;

import org.jspecify.annotations.NullMarked;
