package org.potentia.cli;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Help;
import picocli.CommandLine.IHelpSectionRenderer;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/**
 * Lists a command's options under their subjects, after its own. Picocli's groups would do that
 * too, but they change how arguments are parsed.
 */
final class HelpBySubject implements IHelpSectionRenderer {
  private static final List<String> COMMON = List.of("--format", "--help", "--version");

  @Override
  public String render(Help help) {
    CommandSpec command = help.commandSpec();
    Map<String, String> subjects = new HashMap<>();
    for (CommandSpec mixin : command.mixins().values()) {
      if (mixin.userObject() instanceof TableOptions table) {
        table.options().forEach(option -> subjects.put("--" + option.key(), option.subject()));
      }
    }
    Map<String, List<OptionSpec>> sections = new LinkedHashMap<>(Map.of("", new ArrayList<>()));
    List<OptionSpec> common = new ArrayList<>();
    for (OptionSpec option : command.options()) {
      if (!subjects.isEmpty() && COMMON.contains(option.longestName())) {
        common.add(option);
      } else if (!option.hidden()) {
        String subject = subjects.getOrDefault(option.longestName(), "");
        sections.computeIfAbsent(subject, _ -> new ArrayList<>()).add(option);
      }
    }
    sections.put("Output", common);
    sections.values().removeIf(List::isEmpty);
    var text = new StringBuilder();
    sections.forEach(
        (subject, options) -> {
          text.append(subject.isEmpty() ? "" : "%n%s:%n".formatted(subject));
          text.append(help.optionListExcludingGroups(options));
        });
    return text.toString();
  }
}
