package org.potentia.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A model past the heap is refused with a size, and that size is enough. */
class SmallHeapTest {
  private static final int SMALL_MIB = 32;
  private static final Pattern NEED =
      Pattern.compile("potentia: .* needs about ([\\d,]+) MiB.*\\R");

  @TempDir Path folder;

  private static Run inspect(Object model, int heapMib) throws IOException, InterruptedException {
    List<String> flags = List.of("-Xmx" + heapMib + "m", "-XX:-UseSerialGC", "-XX:+UseG1GC");
    return Jvm.run(new ProcessBuilder(Jvm.command(flags, "inspect", model)));
  }

  private static void assertNamesEnough(Object model) throws IOException, InterruptedException {
    Run refused = inspect(model, SMALL_MIB);
    Matcher need = NEED.matcher(refused.err());
    assertEquals(2, refused.status(), refused.err());
    assertTrue(need.find(), refused.err());
    Run read = inspect(model, Integer.parseInt(need.group(1).replace(",", "")) + SMALL_MIB / 2);
    assertEquals(0, read.status(), read.err());
  }

  private Path chain(int states, String suffix) throws IOException {
    Stream<String> rows = IntStream.range(0, states).mapToObj(s -> s + suffix + ",go,end");
    return Files.write(
        folder.resolve("m.csv"),
        Stream.concat(Stream.of("state,action,next_state"), rows).toList());
  }

  @Test
  void aGrid() throws IOException, InterruptedException {
    assertNamesEnough("grid:1000x1000");
    assertNamesEnough(
        Files.write(folder.resolve("g.txt"), Collections.nCopies(1800, ".".repeat(1800))));
  }

  @Test
  void aLongTable() throws IOException, InterruptedException {
    assertNamesEnough(chain(500_000, ""));
  }

  @Test
  void aTableOfLongNames() throws IOException, InterruptedException {
    assertNamesEnough(chain(10_000, "x".repeat(4000)));
  }
}
