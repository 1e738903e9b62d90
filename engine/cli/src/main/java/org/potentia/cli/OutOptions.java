package org.potentia.cli;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.potentia.store.Destination;
import org.potentia.store.Permission;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** What a command mixes in to store its results in a folder. */
final class OutOptions {
  /** Options that say where results go, not what they are. */
  static final Set<String> NOT_SETTINGS =
      Set.of("out", "overwrite", "save-samples", "checkpoint-seconds", "format", "help", "version");

  @Spec(Spec.Target.MIXEE)
  @SuppressWarnings("NullAway.Init") // Set by picocli.
  private CommandSpec command;

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "Also store the table and run.json there, for report or to resume.")
  private @Nullable Path folder;

  @Option(names = "--overwrite", description = "With --out: replace other results in DIR.")
  private boolean overwrite;

  Optional<Destination> destination(ModelOptions model) {
    return Optional.ofNullable(folder)
        .map(dir -> new Destination(dir, command.name(), model.source(), settings(), overwrite));
  }

  /** For a command that writes one file, and reads those that its other arguments name. */
  static Permission permission(CommandSpec command, String outputOption, boolean overwrite) {
    return Permission.of(
        overwrite,
        command.args().stream()
            .filter(argument -> !argument.equals(command.findOption(outputOption)))
            .flatMap(argument -> argument.stringValues().stream())
            .toList());
  }

  /** An option's name without its dashes. */
  static String key(OptionSpec option) {
    return option.longestName().substring(2);
  }

  /** The value of every option that has one. */
  private Map<String, Object> settings() {
    var settings = new LinkedHashMap<String, Object>();
    for (OptionSpec option : command.options()) {
      Object value = NOT_SETTINGS.contains(key(option)) ? null : option.getValue();
      if (value != null) {
        settings.put(
            key(option), value instanceof Enum<?> e ? e.name().toLowerCase(Locale.ROOT) : value);
      }
    }
    return settings;
  }
}
