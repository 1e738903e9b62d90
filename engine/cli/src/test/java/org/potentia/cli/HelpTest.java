package org.potentia.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What helps a newcomer along: examples, completion and a quick start. */
class HelpTest {
  /** A command's words, up to any redirection. */
  private static final Pattern EXAMPLE = Pattern.compile("potentia ([^>|\n]*)");

  static Set<String> commands() {
    return Potentia.commandLine().getSubcommands().keySet();
  }

  @ParameterizedTest
  @MethodSource("commands")
  void eachCommandShowsAnExampleThatItAccepts(String command) {
    String help = Run.of("--help").out();
    assertTrue(help.contains("\n  " + command + " "), help);

    var usage =
        Potentia.commandLine().getSubcommands().get(command).getCommandSpec().usageMessage();
    String footer = String.join("\n", usage.footer()).replace("%n", "\n").replace("\\\n", "");
    List<String> examples = EXAMPLE.matcher(footer).results().map(each -> each.group(1)).toList();
    assertTrue(examples.stream().anyMatch(example -> example.startsWith(command)), footer);
    String shown = Run.of(command, "--help").out().replace("\\\n", "");
    examples.forEach(
        example -> assertTrue(shown.contains(example), "broken by a line's end: " + example));
    for (String example : examples) {
      Potentia.commandLine().parseArgs(example.strip().split(" +", -1));
    }
  }

  @ParameterizedTest
  @MethodSource("commands")
  void completionKnowsEachCommand(String command) {
    assertTrue(Run.of("completion").out().contains("_picocli_potentia_" + command + "()"));
  }

  @Test
  void withNoCommandTheHelpIsShown() {
    assertEquals(new Run(2, "", Run.of("help").out()), Run.of());
  }

  @Test
  void theRehearsalGoesThrough(@TempDir Path scratch) throws IOException {
    var err = new StringWriter();
    int status = Rehearsal.run(scratch, new PrintWriter(new StringWriter()), new PrintWriter(err));
    assertEquals(0, status, err.toString());
  }

  @Test
  void optionsStandUnderTheirSubjects() {
    String help = Run.of("estimate", "--help").out();
    String solving = help.substring(help.indexOf("\nSolving:\n")).split("\n\n", 2)[0];
    assertTrue(solving.contains("--tolerance") && solving.contains("--kernel"), solving);
    assertFalse(solving.contains("--gamma"), solving);
    assertFalse(Run.of("pair", "--help").out().contains("--event"));
  }
}
