package org.potentia.docs;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.potentia.testing.Folders;

/** Runs the manual's commands and Java programs. Its Python is run by {@code python/tests}. */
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
}
