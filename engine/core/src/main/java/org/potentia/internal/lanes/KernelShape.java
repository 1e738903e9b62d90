package org.potentia.internal.lanes;

import jdk.incubator.vector.VectorShape;

/** The one vector shape of all kernels. Loading this class needs the Vector API. */
final class KernelShape {
  static final int BITS = Math.min(512, VectorShape.preferredShape().vectorBitSize());
  static final VectorShape SHAPE = VectorShape.forBitSize(BITS);

  private KernelShape() {}
}
