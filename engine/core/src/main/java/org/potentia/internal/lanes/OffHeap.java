package org.potentia.internal.lanes;

import com.sun.management.HotSpotDiagnosticMXBean;
import com.sun.management.OperatingSystemMXBean;
import com.sun.management.VMOption;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.management.ManagementFactory;
import java.lang.ref.Cleaner;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The budget of the memory that batches take outside the heap. The JVM alone would grant them as
 * much again as the heap, and a container kills a process that passes its limit without a word.
 */
public final class OffHeap {
  private static final long MIB = 1 << 20;

  /** Small runs are spared the time that it takes to look up the limits. */
  private static final long UNCHECKED = 16 * MIB;

  /** Roughly what the JVM takes for its code, compilers, classes and stacks. */
  private static final long JVM = 128 * MIB;

  /** How long to wait for the cleaner after a collection, in milliseconds. */
  private static final int PATIENCE = 50;

  private static final Cleaner CLEANER = Cleaner.create();
  private static final AtomicLong HELD = new AtomicLong();
  private static final AtomicLong EVER = new AtomicLong();

  private static final ScopedValue<Boolean> DISPENSABLE = ScopedValue.newInstance();

  private OffHeap() {}

  /**
   * Does work that other threads could take over. Its batches must leave room for the heap to grow
   * to its maximum, where other work's need only fit beside the heap as it is.
   */
  public static <T extends @Nullable Object> T dispensably(Supplier<T> work) {
    return ScopedValue.where(DISPENSABLE, true).call(work::get);
  }

  /** The bytes of all batches so far, freed ones included. */
  public static long allocatedBytes() {
    return EVER.get();
  }

  /** Zeros, which the garbage collector frees. */
  static MemorySegment allocate(long bytes, long alignment) {
    reserve(bytes);
    Arena arena = Arena.ofAuto();
    CLEANER.register(arena.scope(), () -> HELD.addAndGet(-bytes));
    return arena.allocate(bytes, alignment);
  }

  /** Threads fail one at a time, so that each sees what the one before it has let go of. */
  private static synchronized void reserve(long bytes) {
    if (!fits(HELD.get() + bytes)) {
      // Solving makes no garbage, so the batches of finished jobs may be waiting for a collection.
      System.gc();
      for (int waited = 0; waited < PATIENCE && !fits(HELD.get() + bytes); waited++) {
        LockSupport.parkNanos(1_000_000);
      }
      if (!fits(HELD.get() + bytes)) {
        throw refusal(HELD.get() + bytes);
      }
    }
    HELD.addAndGet(bytes);
    EVER.addAndGet(bytes);
  }

  private static boolean fits(long batches) {
    return batches <= UNCHECKED || (batches <= Caps.DIRECT && total(batches) <= Caps.PROCESS);
  }

  private static long total(long batches) {
    Runtime runtime = Runtime.getRuntime();
    // A heap that may take nearly everything, as by -Xmx, must not leave all threads but one idle.
    long grown = Math.min(runtime.maxMemory(), Caps.PROCESS / 4 * 3);
    return JVM + Math.max(runtime.totalMemory(), DISPENSABLE.isBound() ? grown : 0) + batches;
  }

  private static NoRoomError refusal(long batches) {
    String message =
        total(batches) > Caps.PROCESS
            ? "with the heap they need at least %2$,d MiB, and the process may have %3$,d MiB;"
                + " give it more memory"
            : "Java allows them %4$,d MiB; give it more, as in POTENTIA_JAVA_OPTS=-Xmx%5$dg";
    return new NoRoomError(
        String.format(
            Locale.ROOT,
            "the batches of samples need at least %1$,d MiB outside the heap; "
                + message
                + ", or use the slower --kernel scalar",
            Math.ceilDiv(batches, MIB),
            Math.ceilDiv(total(batches), MIB),
            Caps.PROCESS / MIB,
            Caps.DIRECT / MIB,
            Math.ceilDiv(4 * batches, 1024 * MIB)));
  }

  private static final class Caps {
    /** The machine's memory or the container's limit, or less if the JVM was told so. */
    static final long PROCESS =
        Math.min(
            ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize(),
            given("MaxRAM", Long.MAX_VALUE));

    /** The JVM's own limit, less a little for its buffers. */
    static final long DIRECT = given("MaxDirectMemorySize", Runtime.getRuntime().maxMemory()) - MIB;

    private static long given(String flag, long otherwise) {
      try {
        VMOption option =
            ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class).getVMOption(flag);
        return switch (option.getOrigin()) {
          case DEFAULT, ERGONOMIC -> otherwise;
          default -> Long.parseLong(option.getValue());
        };
      } catch (IllegalArgumentException _) {
        // This JVM has no such flag.
        return otherwise;
      }
    }
  }
}
