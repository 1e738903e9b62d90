/**
 * The folder that {@code --out} names: results, their record and checkpoints. A {@link
 * org.potentia.internal.store.RunFolder} writes one, and a {@link
 * org.potentia.internal.store.StoredRun} reads it. Every file is replaced whole, so that a reader
 * or a crash never meets half of one.
 */
@NullMarked
package org.potentia.store;

import org.jspecify.annotations.NullMarked;
