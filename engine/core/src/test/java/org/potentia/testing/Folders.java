package org.potentia.testing;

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

  /** A file among other people's data beside the checkout. Skips the test where that is absent. */
  public static Path outside(String name) {
    Path path = ROOT.resolve("../shared").resolve(name).normalize();
    assumeTrue(Files.exists(path), "no outside data");
    return path;
  }
}
