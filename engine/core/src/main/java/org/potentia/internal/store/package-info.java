/** Result folders and checkpoints. */
@NullMarked
package org.potentia.internal.store;

import org.jspecify.annotations.NullMarked;
