package org.potentia.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.potentia.testing.Folders;

/** Locales that a server lacks, and those in which the system speaks another language. */
@EnabledOnOs(OS.LINUX)
class LocaleTest {
  private static final String LAUNCH =
      """
      model=$1/$(printf 'r\\303\\244ume.txt')
      echo .. >"$model"
      source scripts/start.sh
      entry=(-cp "$3" org.potentia.cli.Main)
      start "$2/bin/java" "$1" estimate "$model" --samples=9
      """;

  @TempDir Path folder;

  private static ProcessBuilder in(String variables, List<String> command) {
    var builder = new ProcessBuilder(command).directory(Folders.ROOT.toFile());
    Map<String, String> environment = builder.environment();
    environment.keySet().removeIf(name -> name.matches("LANG.*|LC_.*"));
    for (String variable : variables.split(" ", -1)) {
      String[] parts = variable.split("=", 2);
      environment.put(parts[0], parts[1]);
    }
    return builder;
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"LANG=C", "LANG=xx_XX.UTF-8", "LC_ALL=xx_XX.UTF-8", "LANG=C.UTF-8 LC_TIME=xx_XX"})
  void aNameNeedNotBeAscii(String variables) throws Exception {
    Run run =
        Jvm.run(
            in(
                variables,
                List.of(
                    "bash",
                    "-c",
                    LAUNCH,
                    "bash",
                    folder.toString(),
                    System.getProperty("java.home"),
                    System.getProperty("java.class.path"))));
    assertEquals(0, run.status(), run.err());
  }

  @Test
  void aClosedPipeIsNoFailureInGerman() throws Exception {
    assumeTrue(
        Files.exists(Path.of("/usr/share/i18n/locales/de_DE"))
            && Files.exists(Path.of("/usr/share/locale/de/LC_MESSAGES/libc.mo")),
        "the C library has no German");
    String locale = folder.resolve("de_DE.UTF-8").toString();
    Jvm.run(new ProcessBuilder("localedef", "-i", "de_DE", "-f", "UTF-8", locale));
    String german = "LC_ALL=de_DE.UTF-8 LOCPATH=" + folder;
    assertTrue(Jvm.run(in(german, List.of("cat", "absent"))).err().contains("Datei"));

    Run run = Jvm.runIntoClosedPipe(in(german, Jvm.command(List.of(), "convert", "grid:99x99")));
    assertEquals(0, run.status(), run.err());
  }
}
