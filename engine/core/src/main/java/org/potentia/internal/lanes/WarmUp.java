package org.potentia.internal.lanes;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntConsumer;

/**
 * Makes a kernel's first calls short ones, so that HotSpot compiles it once. Within long calls it
 * would compile it for the loop that it is in, drop that code where the loop ends, and so on.
 */
public final class WarmUp {
  /** Enough under the launcher's flags, after which more calls cost almost nothing. */
  private static final int FEWEST_CALLS = 200;

  /** Enough without them, when the compiler is busy. */
  private static final int MOST_CALLS = 40_000;

  /** A small model may be done before its kernels are worth compiling. */
  private static final int CALLS_PER_ROW = 10;

  private static final Map<Object, Boolean> DONE = new ConcurrentHashMap<>();

  private WarmUp() {}

  /** Makes the short calls, each with its number, for a kernel of a model of so many rows. */
  public static void run(int rows, IntConsumer call) {
    int calls = Math.clamp((long) CALLS_PER_ROW * rows, FEWEST_CALLS, MOST_CALLS);
    for (int number = 0; number < calls; number++) {
      call.accept(number);
    }
  }

  /** Likewise, the first time that the JVM meets this key. Other threads wait for it. */
  public static void once(Object key, int rows, IntConsumer call) {
    DONE.computeIfAbsent(
        key,
        _ -> {
          run(rows, call);
          return true;
        });
  }
}
