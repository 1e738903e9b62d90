/** POWER and the actions table over beliefs, as jobs. */
@NullMarked
package org.potentia.internal.belief.job;

import org.jspecify.annotations.NullMarked;
