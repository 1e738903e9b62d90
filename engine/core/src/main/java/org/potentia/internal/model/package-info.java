/** Limits, hashes and other helpers of the models. */
@NullMarked
package org.potentia.internal.model;

import org.jspecify.annotations.NullMarked;
