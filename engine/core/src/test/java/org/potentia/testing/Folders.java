package org.potentia.testing;

import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;

/** Where tests find their files. */
public final class Folders {
  public static final Path ROOT = Path.of(System.getProperty("potentia.root"));

  private Folders() {}

  public static Path dataset(String name) {
    return ROOT.resolve("datasets").resolve(name);
  }

  /**
   * A file among other people's data beside the checkout. Skips the test where that is absent, but
   * fails it in CI if the folder is there: a file that has moved must not end a test unnoticed.
   */
  public static Path outside(String name) {
    Path folder = ROOT.resolve("../shared").normalize();
    Path path = folder.resolve(name);
    if (System.getenv("CI") != null && Files.isDirectory(folder)) {
      assertTrue(Files.exists(path), path + " is missing");
    }
    assumeTrue(Files.exists(path), "no outside data");
    return path;
  }
}
