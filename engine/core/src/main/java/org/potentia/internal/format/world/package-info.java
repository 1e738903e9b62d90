/** Worlds: a drawing with a legend of things such as boxes, keys and ghosts. */
@NullMarked
package org.potentia.internal.format.world;

import org.jspecify.annotations.NullMarked;
