package org.potentia.lanes;

import java.util.Optional;

/** What this JVM can do with vectors. */
public final class VectorSupport {
  private static final Optional<String> OBSTACLE = findObstacle();

  /** The width of the kernels' vectors; 0 where they do not run. */
  public static final int BITS = OBSTACLE.isEmpty() ? Shapes.BITS : 0;

  /** Whether multiply-add is one instruction. On x86 that came with 256-bit vectors. */
  public static final boolean FUSED =
      BITS >= 256 || "aarch64".equals(System.getProperty("os.arch"));

  private VectorSupport() {}

  /** Why the vector kernels cannot run, and the remedy; empty where they can. */
  public static Optional<String> obstacle() {
    return OBSTACLE;
  }

  private static Optional<String> findObstacle() {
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
    return Shapes.BITS < 128 ? Optional.of("use a processor with vector units") : Optional.empty();
  }
}
