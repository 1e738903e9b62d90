package org.potentia.internal.lanes;

import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;

/** What this JVM can do with vectors. */
public final class VectorSupport {
  private static final Optional<String> REMEDY = findRemedy();

  /** The width of the kernels' vectors; 0 where they do not run. */
  public static final int BITS = REMEDY.isEmpty() ? KernelShape.BITS : 0;

  /** Whether multiply-add is one instruction. On x86 that came with 256-bit vectors. */
  public static final boolean FUSED =
      BITS >= 256 || "aarch64".equals(System.getProperty("os.arch"));

  private static final AtomicBoolean LOGGED = new AtomicBoolean();

  private VectorSupport() {}

  /** What to tell a user whose JVM cannot run the vector kernels; empty where it can. */
  public static Optional<String> advice() {
    return REMEDY.map(remedy -> "using the slow scalar kernel; for speed, " + remedy);
  }

  /** Logs a note if it is the {@link #advice}, the first time only. */
  public static void logIfAdvice(String note) {
    if (advice().filter(note::equals).isPresent() && !LOGGED.getAndSet(true)) {
      System.getLogger("org.potentia.Power").log(System.Logger.Level.INFO, note);
    }
  }

  private static Optional<String> findRemedy() {
    try {
      Class.forName("jdk.incubator.vector.VectorShape");
    } catch (ClassNotFoundException _) {
      return Optional.of("start Java with --add-modules jdk.incubator.vector");
    }
    // Only HotSpot's optimising compiler turns the Vector API into vector instructions.
    String mode = System.getProperty("java.vm.info", "");
    if (!System.getProperty("java.vm.name", "").contains("Server VM")
        || mode.contains("interpreted")
        || mode.contains("emulated-client")) {
      return Optional.of("use a HotSpot JVM without -Xint or -XX:TieredStopAtLevel");
    }
    return KernelShape.BITS < 128
        ? Optional.of("use a processor with vector units")
        : Optional.empty();
  }
}
