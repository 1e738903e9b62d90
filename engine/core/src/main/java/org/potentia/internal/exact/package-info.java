/**
 * Exact arithmetic: fractions, vectors, rational functions and linear programs, and the one way
 * from a model's doubles to them.
 */
@NullMarked
package org.potentia.internal.exact;

import org.jspecify.annotations.NullMarked;
