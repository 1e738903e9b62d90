package org.potentia.internal.belief;

import org.potentia.internal.lanes.LaneArray;
import org.potentia.internal.lanes.LaneType;

/** Applies {@link Mixtures}. */
public interface MixKernel {
  /** Fills the target, and keeps its numbers within [0, 1]. */
  void mix(LaneArray source, LaneArray target);

  static MixKernel of(LaneType type, Mixtures mixtures) {
    return switch (type) {
      case FLOAT -> new FloatMixKernel(mixtures);
      case DOUBLE -> new DoubleMixKernel(mixtures);
      case SCALAR -> new ScalarMixKernel(mixtures);
    };
  }
}
