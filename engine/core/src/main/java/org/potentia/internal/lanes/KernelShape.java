package org.potentia.internal.lanes;

import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorShuffle;
import jdk.incubator.vector.VectorSpecies;

/** The one vector shape of all kernels. Loading this class needs the Vector API. */
final class KernelShape {
  static final int BITS = Math.min(512, VectorShape.preferredShape().vectorBitSize());
  static final VectorShape SHAPE = VectorShape.forBitSize(BITS);

  private KernelShape() {}

  static <E> VectorMask<E> oddLanes(VectorSpecies<E> species) {
    return VectorMask.fromLong(species, 0xAAAAL);
  }

  static <E> VectorShuffle<E> neighbours(VectorSpecies<E> species) {
    return species.shuffleFromOp(lane -> lane ^ 1);
  }

  static <E> VectorShuffle<E> evensFirst(VectorSpecies<E> species) {
    return species.shuffleFromOp(lane -> 2 * lane % species.length() + 2 * lane / species.length());
  }
}
