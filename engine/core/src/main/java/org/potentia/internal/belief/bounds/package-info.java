/**
 * Bounds for a POMDP whose beliefs do not close: above by interpolation between beliefs (Lovejoy,
 * 1991), and below by a finite-state controller.
 */
@NullMarked
package org.potentia.internal.belief.bounds;

import org.jspecify.annotations.NullMarked;
