/**
 * Result folders: results, their record and checkpoints. A {@code RunFolder} writes one, and a
 * {@code StoredRun} reads it.
 */
@NullMarked
package org.potentia.internal.store;

import org.jspecify.annotations.NullMarked;
