package org.potentia.internal.lanes;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT;

import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorShuffle;
import jdk.incubator.vector.VectorSpecies;

/**
 * The steps of a kernel that differ between floats, doubles and scalars. {@link DoubleOps} and
 * {@link ScalarOps} have the same methods.
 */
public final class FloatOps {
  public static final VectorSpecies<Float> SPECIES =
      VectorSpecies.of(float.class, KernelShape.SHAPE);
  public static final VectorSpecies<Integer> INTS = VectorSpecies.of(int.class, KernelShape.SHAPE);
  public static final VectorSpecies<Double> DOUBLES =
      VectorSpecies.of(double.class, KernelShape.SHAPE);
  public static final ByteOrder ORDER = ByteOrder.nativeOrder();
  public static final long BYTES = SPECIES.vectorByteSize();

  public static final int LANES = SPECIES.length();

  static final VectorMask<Float> ODD_LANES = KernelShape.oddLanes(SPECIES);
  static final VectorShuffle<Float> NEIGHBOURS = KernelShape.neighbours(SPECIES);
  static final VectorShuffle<Float> EVENS_FIRST = KernelShape.evensFirst(SPECIES);

  private FloatOps() {}

  public static FloatVector load(MemorySegment memory, int slot) {
    return FloatVector.fromMemorySegment(SPECIES, memory, slot * BYTES, ORDER);
  }

  public static void store(FloatVector vector, MemorySegment memory, int slot) {
    vector.intoMemorySegment(memory, slot * BYTES, ORDER);
  }

  /** Loads from an offset that {@link LaneType#address} gave, which saves a shift in hot loops. */
  public static FloatVector loadAt(MemorySegment memory, int address) {
    return FloatVector.fromMemorySegment(SPECIES, memory, address & 0xFFFFFFFFL, ORDER);
  }

  /** Loads from the first of two addresses in a {@link LaneType#pack}. */
  public static FloatVector loadLow(MemorySegment memory, long addresses) {
    return FloatVector.fromMemorySegment(SPECIES, memory, addresses & 0xFFFFFFFFL, ORDER);
  }

  public static FloatVector loadHigh(MemorySegment memory, long addresses) {
    return FloatVector.fromMemorySegment(SPECIES, memory, addresses >>> 32, ORDER);
  }

  public static void storeLow(FloatVector vector, MemorySegment memory, long addresses) {
    vector.intoMemorySegment(memory, addresses & 0xFFFFFFFFL, ORDER);
  }

  public static void storeAt(FloatVector vector, MemorySegment memory, int address) {
    vector.intoMemorySegment(memory, address & 0xFFFFFFFFL, ORDER);
  }

  /** Loads the vector that lies so many slots after an address. */
  public static FloatVector loadAt(MemorySegment memory, int address, int slots) {
    return FloatVector.fromMemorySegment(
        SPECIES, memory, (address & 0xFFFFFFFFL) + slots * BYTES, ORDER);
  }

  public static void storeAt(FloatVector vector, MemorySegment memory, int address, int slots) {
    vector.intoMemorySegment(memory, (address & 0xFFFFFFFFL) + slots * BYTES, ORDER);
  }

  /** One number, counted from the start of the memory. */
  public static float number(MemorySegment memory, int index) {
    return memory.getAtIndex(JAVA_FLOAT, index);
  }

  public static FloatVector splat(float value) {
    return FloatVector.broadcast(SPECIES, value);
  }

  public static FloatVector multiplyAdd(FloatVector a, FloatVector b, FloatVector addend) {
    return VectorSupport.FUSED ? a.fma(b, addend) : a.mul(b).add(addend);
  }

  /**
   * The larger of two numbers of which at least one is not negative. Their bits then order as
   * integers do, in one instruction; {@code max} takes six, to honour NaN and -0.
   */
  public static FloatVector maxPositive(FloatVector a, FloatVector b) {
    return a.reinterpretAsInts().max(b.reinterpretAsInts()).reinterpretAsFloats();
  }

  /** The larger of two numbers of any sign. */
  public static FloatVector max(FloatVector a, FloatVector b) {
    return a.blend(b, a.lt(b));
  }

  /** A bit for each lane in which {@code a < b}. */
  public static long below(FloatVector a, FloatVector b) {
    return a.lt(b).toLong();
  }

  /** {@code then} in the lanes in which {@code a < b}, and {@code otherwise} in the rest. */
  public static FloatVector ifBelow(
      FloatVector a, FloatVector b, FloatVector then, FloatVector otherwise) {
    return otherwise.blend(then, a.lt(b));
  }

  /** {@code then} in the lanes whose bits are set, and {@code otherwise} in the rest. */
  public static FloatVector ifMarked(long bits, FloatVector then, FloatVector otherwise) {
    return otherwise.blend(then, VectorMask.fromLong(SPECIES, bits));
  }

  /**
   * The sums of neighbouring lanes: those of {@code a}, and then those of {@code b}. Selecting from
   * two vectors would be shorter, but takes twice the shuffles in AVX2, and for doubles the heap.
   */
  static FloatVector addPairs(FloatVector a, FloatVector b) {
    FloatVector others = b.blend(a, ODD_LANES).rearrange(NEIGHBOURS);
    return a.blend(b, ODD_LANES).add(others).rearrange(EVENS_FIRST);
  }

  /**
   * {@link RandomBits#toUnit} of a vector's worth of draws, within 2^-24: dropping the last bit and
   * the half cell moves a draw by under 2^-31, and rounding a number below 1 by at most 2^-25.
   */
  static FloatVector toUnit(int[] bits, int offset) {
    return toUnit(IntVector.fromArray(INTS, bits, offset));
  }

  static FloatVector toUnit(IntVector bits) {
    IntVector top = bits.lanewise(VectorOperators.LSHR, 1);
    return ((FloatVector) top.convert(VectorOperators.I2F, 0)).mul(0x1p-31f);
  }

  /** A vector's worth of doubles, rounded. */
  static FloatVector narrow(double[] values, int offset) {
    var low = DoubleVector.fromArray(DOUBLES, values, offset).convert(VectorOperators.D2F, 0);
    var high =
        DoubleVector.fromArray(DOUBLES, values, offset + LANES / 2)
            .convert(VectorOperators.D2F, -1);
    return (FloatVector) low.add(high);
  }

  /** Adds the lanes to doubles. */
  static void addWide(FloatVector vector, double[] sums, int offset) {
    int middle = offset + LANES / 2;
    DoubleVector.fromArray(DOUBLES, sums, offset)
        .add(vector.convert(VectorOperators.F2D, 0))
        .intoArray(sums, offset);
    DoubleVector.fromArray(DOUBLES, sums, middle)
        .add(vector.convert(VectorOperators.F2D, 1))
        .intoArray(sums, middle);
  }

  /** The values as this type holds them. */
  public static float[] narrow(double[] values) {
    float[] narrow = new float[values.length];
    for (int i = 0; i < values.length; i++) {
      narrow[i] = (float) values[i];
    }
    return narrow;
  }
}
