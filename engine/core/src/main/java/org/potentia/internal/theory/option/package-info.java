/** The process whose options are listed. */
@NullMarked
package org.potentia.internal.theory.option;

import org.jspecify.annotations.NullMarked;
