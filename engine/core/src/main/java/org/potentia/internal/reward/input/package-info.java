/** Reward vectors and features that users give, in files or arrays. */
@NullMarked
package org.potentia.internal.reward.input;

import org.jspecify.annotations.NullMarked;
