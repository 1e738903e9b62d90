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
import org.potentia.testing.Child;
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

  static List<Path> javaPages() throws IOException {
    List<Path> pages = new ArrayList<>();
    for (Path page : pages()) {
      if (Files.readString(page).contains("```java")) {
        pages.add(page);
      }
    }
    return pages;
  }

  /** A page's snippets follow one another, as one program. */
  @ParameterizedTest
  @MethodSource("javaPages")
  void aPagesJavaPrintsWhatItShows(Path page) throws Exception {
    List<Fence> fences = Fence.readAll(page);
    List<String> lines = Fence.code(fences, "java");
    assertFalse(lines.isEmpty());
    List<String> program = new ArrayList<>();
    lines.stream().filter(line -> line.startsWith("import ")).forEach(program::add);
    program.add("void main() throws Exception {");
    lines.stream().filter(line -> !line.startsWith("import ")).forEach(program::add);
    program.add("}");
    String[] java = {Reader.JAVA, "--add-modules=jdk.incubator.vector", "-Duser.language=en"};
    assertEquals(Fence.output(fences, "java"), Reader.in(scratch).run("Page.java", program, java));
  }

  /** Where {@code potentia.python} names an interpreter, the test is never skipped. */
  @Test
  void thePythonPagePrintsWhatItShows() throws Exception {
    String python = System.getProperty("potentia.python");
    if (python == null) {
      python = "python3";
      var probe = new ProcessBuilder("env", python, "-c", "import pandas");
      try (Child child = Child.start(probe, scratch.resolve("probe.err"))) {
        assumeTrue(child.status() == 0, "no pandas");
      }
    }
    List<Fence> fences = Fence.readAll(DOCS.resolve("python.md"));
    List<String> shown = Fence.output(fences, "python");
    assertFalse(shown.isEmpty());
    assertEquals(shown, Reader.in(scratch).run("page.py", Fence.code(fences, "python"), python));
  }
}
