package org.potentia.lanes;

import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.util.List;
import java.util.Locale;

/** What a kernel computes in. */
public enum LaneType {
  FLOAT("Float", Float.BYTES, 0x1p-24),
  DOUBLE("Double", Double.BYTES, 0x1p-53),
  /** One plain double at a time: the reference, and the fallback without the Vector API. */
  SCALAR("Scalar", Double.BYTES, 0x1p-53);

  private final String prefix;
  private final int bytes;
  private final double unitRoundoff;

  LaneType(String prefix, int bytes, double unitRoundoff) {
    this.prefix = prefix;
    this.bytes = bytes;
    this.unitRoundoff = unitRoundoff;
  }

  /** The types to choose from, fastest first. The last is the most precise. */
  public static List<LaneType> candidates(boolean vectors) {
    if (!vectors || VectorSupport.BITS == 0) {
      return List.of(SCALAR);
    }
    // On x86 the compiler has no instructions for comparing vectors of just two doubles.
    return List.of(FLOAT, VectorSupport.FUSED ? DOUBLE : SCALAR);
  }

  /** The numbers in one vector. */
  public int lanes() {
    return this == SCALAR ? 1 : VectorSupport.BITS / (Byte.SIZE * bytes);
  }

  /** The size of one number. */
  public int bytes() {
    return bytes;
  }

  /** A slot's offset in bytes, as an unsigned number. {@link LaneArray} keeps those in range. */
  public int address(int slot) {
    return slot * lanes() * bytes;
  }

  /** Two addresses in one number, which a kernel reads in one load. */
  public static long pack(int low, int high) {
    return Integer.toUnsignedLong(low) | (long) high << Integer.SIZE;
  }

  /** The largest relative error of one operation, a multiply-add included. */
  public double roundoff() {
    return this != SCALAR && VectorSupport.FUSED ? unitRoundoff : 2 * unitRoundoff;
  }

  /** Such as {@code float-512}. Results repeat bit for bit only on kernels of one name. */
  public String kernelName() {
    return this == SCALAR ? "scalar" : prefix.toLowerCase(Locale.ROOT) + "-" + VectorSupport.BITS;
  }

  /** Makes this type's implementation of a kernel, through its only constructor. */
  public <K> K kernel(Class<K> kernel, Object... arguments) {
    try {
      String name = kernel.getPackageName() + "." + prefix + kernel.getSimpleName();
      Constructor<?> constructor = Class.forName(name).getDeclaredConstructors()[0];
      constructor.setAccessible(true);
      return kernel.cast(constructor.newInstance(arguments));
    } catch (InvocationTargetException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw new IllegalStateException(e.getCause());
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("the build left out a twin of " + kernel, e);
    }
  }
}
