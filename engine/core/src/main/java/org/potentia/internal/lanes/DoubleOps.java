package org.potentia.internal.lanes;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;

import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorShuffle;
import jdk.incubator.vector.VectorSpecies;

/** {@link FloatOps} for vectors of doubles. */
public final class DoubleOps {
  public static final VectorSpecies<Double> SPECIES =
      VectorSpecies.of(double.class, KernelShape.SHAPE);
  public static final VectorSpecies<Integer> INTS =
      VectorSpecies.of(int.class, VectorShape.forBitSize(KernelShape.BITS / 2));
  public static final ByteOrder ORDER = ByteOrder.nativeOrder();
  public static final long BYTES = SPECIES.vectorByteSize();

  public static final int LANES = SPECIES.length();

  static final VectorMask<Double> ODD_LANES = KernelShape.oddLanes(SPECIES);
  static final VectorShuffle<Double> NEIGHBOURS = KernelShape.neighbours(SPECIES);
  static final VectorShuffle<Double> EVENS_FIRST = KernelShape.evensFirst(SPECIES);

  private DoubleOps() {}

  public static DoubleVector load(MemorySegment memory, int slot) {
    return DoubleVector.fromMemorySegment(SPECIES, memory, slot * BYTES, ORDER);
  }

  public static void store(DoubleVector vector, MemorySegment memory, int slot) {
    vector.intoMemorySegment(memory, slot * BYTES, ORDER);
  }

  public static DoubleVector loadAt(MemorySegment memory, int address) {
    return DoubleVector.fromMemorySegment(SPECIES, memory, address & 0xFFFFFFFFL, ORDER);
  }

  public static DoubleVector loadLow(MemorySegment memory, long addresses) {
    return DoubleVector.fromMemorySegment(SPECIES, memory, addresses & 0xFFFFFFFFL, ORDER);
  }

  public static DoubleVector loadHigh(MemorySegment memory, long addresses) {
    return DoubleVector.fromMemorySegment(SPECIES, memory, addresses >>> 32, ORDER);
  }

  public static void storeLow(DoubleVector vector, MemorySegment memory, long addresses) {
    vector.intoMemorySegment(memory, addresses & 0xFFFFFFFFL, ORDER);
  }

  public static void storeAt(DoubleVector vector, MemorySegment memory, int address) {
    vector.intoMemorySegment(memory, address & 0xFFFFFFFFL, ORDER);
  }

  public static DoubleVector loadAt(MemorySegment memory, int address, int slots) {
    return DoubleVector.fromMemorySegment(
        SPECIES, memory, (address & 0xFFFFFFFFL) + slots * BYTES, ORDER);
  }

  public static void storeAt(DoubleVector vector, MemorySegment memory, int address, int slots) {
    vector.intoMemorySegment(memory, (address & 0xFFFFFFFFL) + slots * BYTES, ORDER);
  }

  public static double number(MemorySegment memory, int index) {
    return memory.getAtIndex(JAVA_DOUBLE, index);
  }

  public static DoubleVector splat(double value) {
    return DoubleVector.broadcast(SPECIES, value);
  }

  public static DoubleVector multiplyAdd(DoubleVector a, DoubleVector b, DoubleVector addend) {
    return VectorSupport.FUSED ? a.fma(b, addend) : a.mul(b).add(addend);
  }

  public static DoubleVector maxPositive(DoubleVector a, DoubleVector b) {
    return a.reinterpretAsLongs().max(b.reinterpretAsLongs()).reinterpretAsDoubles();
  }

  public static DoubleVector max(DoubleVector a, DoubleVector b) {
    return a.blend(b, a.lt(b));
  }

  public static long below(DoubleVector a, DoubleVector b) {
    return a.lt(b).toLong();
  }

  public static DoubleVector ifMarked(long bits, DoubleVector then, DoubleVector otherwise) {
    return otherwise.blend(then, VectorMask.fromLong(SPECIES, bits));
  }

  public static DoubleVector ifBelow(
      DoubleVector a, DoubleVector b, DoubleVector then, DoubleVector otherwise) {
    return otherwise.blend(then, a.lt(b));
  }

  static DoubleVector addPairs(DoubleVector a, DoubleVector b) {
    DoubleVector others = b.blend(a, ODD_LANES).rearrange(NEIGHBOURS);
    return a.blend(b, ODD_LANES).add(others).rearrange(EVENS_FIRST);
  }

  static DoubleVector toUnit(int[] bits, int offset) {
    // Flipping the top bit subtracts 2^31 from the unsigned number.
    IntVector signed = IntVector.fromArray(INTS, bits, offset).add(Integer.MIN_VALUE);
    var centred = (DoubleVector) signed.convertShape(VectorOperators.I2D, SPECIES, 0);
    return centred.add(0x1p31 + 0.5).mul(0x1p-32);
  }

  static DoubleVector narrow(double[] values, int offset) {
    return DoubleVector.fromArray(SPECIES, values, offset);
  }

  static void addWide(DoubleVector vector, double[] sums, int offset) {
    narrow(sums, offset).add(vector).intoArray(sums, offset);
  }

  public static double[] narrow(double[] values) {
    return values;
  }
}
