package org.potentia.docs;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.potentia.testing.Folders;

/** Runs the manual's commands and programs. */
class DocsTest {
  private static final Path DOCS = Folders.ROOT.resolve("docs");

  /** Commands that fetch, build, install or benchmark. */
  private static final Pattern NOT_RUN =
      Pattern.compile(
          "^(mvn|git|cd|\\.ci/\\S+|scripts/(install|release))\\b|benchmarks/|potentia bench |--spark");

  @TempDir Path scratch;

  static List<Path> pages() throws IOException {
    try (Stream<Path> top = Files.list(Folders.ROOT);
        Stream<Path> docs = Files.list(DOCS)) {
      return Stream.concat(top, docs)
          .filter(page -> page.toString().endsWith(".md"))
          .sorted()
          .toList();
    }
  }

  @ParameterizedTest
  @MethodSource("pages")
  void aPagesCommandsSucceedInOrder(Path page) throws Exception {
    List<String> commands =
        Fence.code(Fence.readAll(page), "sh").stream()
            .filter(NOT_RUN.asPredicate().negate())
            .toList();
    Reader.in(scratch).run("page.sh", commands, "bash", "-euxo", "pipefail");
  }

  @Test
  void theJavaPagePrintsWhatItShows() throws Exception {
    List<Fence> fences = Fence.readAll(DOCS.resolve("java.md"));
    List<String> lines = Fence.code(fences, "java");
    List<String> program = new ArrayList<>();
    lines.stream().filter(line -> line.startsWith("import ")).forEach(program::add);
    program.add("void main() {");
    lines.stream().filter(line -> !line.startsWith("import ")).forEach(program::add);
    program.add("}");
    String[] java = {Reader.JAVA, "--add-modules=jdk.incubator.vector", "-Duser.language=en"};
    assertPrints(Fence.output(fences, "java"), Reader.in(scratch).run("Page.java", program, java));
  }

  /** Where {@code potentia.python} names an interpreter, the test is never skipped. */
  @Test
  void thePythonPagePrintsWhatItShows() throws Exception {
    String python = System.getProperty("potentia.python");
    if (python == null) {
      python = "python3";
      int status = new ProcessBuilder("env", python, "-c", "import pandas").start().waitFor();
      assumeTrue(status == 0, "no pandas");
    }
    List<Fence> fences = Fence.readAll(DOCS.resolve("python.md"));
    assertPrints(
        Fence.output(fences, "python"),
        Reader.in(scratch).run("page.py", Fence.code(fences, "python"), python));
  }

  private static void assertPrints(List<String> shown, List<String> printed) {
    assertFalse(shown.isEmpty());
    assertEquals(shown, printed);
  }
}
