package org.potentia.belief;

import org.potentia.lanes.LaneArray;

/** Applies {@link Mixtures}. */
interface MixKernel {
  /** Fills the target, and keeps its numbers within [0, 1]. */
  void mix(LaneArray source, LaneArray target);
}
