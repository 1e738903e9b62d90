package org.potentia.docs;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.potentia.testing.Folders;

/**
 * Runs the manual's commands and Java programs, and follows its links. Its Python is run by {@code
 * python/tests}.
 */
class DocsTest {
  private static final Path DOCS = Folders.ROOT.resolve("docs");

  /** Commands that fetch, build, install or benchmark. */
  private static final Pattern NOT_RUN =
      Pattern.compile(
          "^(mvn|git|cd|\\.ci/\\S+|scripts/(install|release))\\b|benchmarks/|potentia bench |--spark");

  /** A link or picture within the checkout: its file, and any anchor. */
  private static final Pattern LINK =
      Pattern.compile("(?:]\\(|src=\")([^)\"#:]*)(?:#([^)]+))?[)\"]");

  private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.*)$");

  @TempDir Path scratch;

  static List<Path> pages() throws IOException {
    try (Stream<Path> top = Files.list(Folders.ROOT);
        Stream<Path> docs = Files.walk(DOCS)) {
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

  @ParameterizedTest
  @MethodSource("pages")
  void aPagesLinksLeadSomewhere(Path page) throws IOException {
    List<String> broken = new ArrayList<>();
    for (MatchResult link : LINK.matcher(Fence.prose(page)).results().toList()) {
      Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
      String anchor = link.group(2);
      if (!Files.exists(target) || (anchor != null && !anchors(target).contains(anchor))) {
        broken.add(link.group());
      }
    }
    assertEquals(List.of(), broken);
  }

  /** The headings' anchors, as GitHub makes them. */
  private static List<String> anchors(Path page) throws IOException {
    return HEADING
        .matcher(Fence.prose(page))
        .results()
        .map(heading -> heading.group(1).toLowerCase(Locale.ROOT))
        .map(title -> title.replaceAll("(?U)[^\\w -]", "").replace(' ', '-'))
        .toList();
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
