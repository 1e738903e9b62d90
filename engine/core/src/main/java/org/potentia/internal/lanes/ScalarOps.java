package org.potentia.internal.lanes;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;

import java.lang.foreign.MemorySegment;

/** {@link FloatOps} for one plain double at a time. */
public final class ScalarOps {
  public static final int LANES = 1;

  private ScalarOps() {}

  public static ScalarVector load(MemorySegment memory, int slot) {
    return splat(number(memory, slot));
  }

  public static void store(ScalarVector vector, MemorySegment memory, int slot) {
    memory.setAtIndex(JAVA_DOUBLE, slot, vector.value());
  }

  public static ScalarVector loadAt(MemorySegment memory, int address) {
    return load(memory, address >>> 3);
  }

  public static ScalarVector loadLow(MemorySegment memory, long addresses) {
    return loadAt(memory, (int) addresses);
  }

  public static ScalarVector loadHigh(MemorySegment memory, long addresses) {
    return loadAt(memory, (int) (addresses >>> 32));
  }

  public static void storeLow(ScalarVector vector, MemorySegment memory, long addresses) {
    storeAt(vector, memory, (int) addresses);
  }

  public static void storeAt(ScalarVector vector, MemorySegment memory, int address) {
    store(vector, memory, address >>> 3);
  }

  public static ScalarVector loadAt(MemorySegment memory, int address, int slots) {
    return load(memory, (address >>> 3) + slots);
  }

  public static void storeAt(ScalarVector vector, MemorySegment memory, int address, int slots) {
    store(vector, memory, (address >>> 3) + slots);
  }

  public static double number(MemorySegment memory, int index) {
    return memory.getAtIndex(JAVA_DOUBLE, index);
  }

  public static ScalarVector splat(double value) {
    return new ScalarVector(value);
  }

  public static ScalarVector multiplyAdd(ScalarVector a, ScalarVector b, ScalarVector addend) {
    return a.mul(b).add(addend);
  }

  public static ScalarVector maxPositive(ScalarVector a, ScalarVector b) {
    return max(a, b);
  }

  public static ScalarVector max(ScalarVector a, ScalarVector b) {
    return splat(Math.max(a.value(), b.value()));
  }

  public static long below(ScalarVector a, ScalarVector b) {
    return a.value() < b.value() ? 1 : 0;
  }

  public static ScalarVector ifMarked(long bits, ScalarVector then, ScalarVector otherwise) {
    return splat((bits & 1) != 0 ? then.value() : otherwise.value());
  }

  public static ScalarVector ifBelow(
      ScalarVector a, ScalarVector b, ScalarVector then, ScalarVector otherwise) {
    return splat(a.value() < b.value() ? then.value() : otherwise.value());
  }

  static ScalarVector addPairs(ScalarVector a, ScalarVector b) {
    return a.add(b);
  }

  static ScalarVector toUnit(int[] bits, int offset) {
    return splat(RandomBits.toUnit(bits[offset]));
  }

  static ScalarVector narrow(double[] values, int offset) {
    return splat(values[offset]);
  }

  static void addWide(ScalarVector vector, double[] sums, int offset) {
    sums[offset] += vector.value();
  }

  public static double[] narrow(double[] values) {
    return values;
  }
}
