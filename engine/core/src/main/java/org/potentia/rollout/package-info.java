/** Play for one reward sample, step by step, by one agent or two. */
@NullMarked
package org.potentia.rollout;

import org.jspecify.annotations.NullMarked;
