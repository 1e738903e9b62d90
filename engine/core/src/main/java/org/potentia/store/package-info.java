/**
 * The folder that {@code --out} names: how far its run has come ({@link
 * org.potentia.store.Status}), and which files a command may replace ({@link
 * org.potentia.store.Permission}). Every file is replaced whole, so that a reader or a crash never
 * meets half of one.
 */
@NullMarked
package org.potentia.store;

import org.jspecify.annotations.NullMarked;
