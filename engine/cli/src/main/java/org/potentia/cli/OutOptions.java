package org.potentia.cli;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.potentia.run.Option;
import org.potentia.run.OptionTable;
import org.potentia.store.Destination;
import org.potentia.store.Permission;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Spec;

/** What a command mixes in to store its results in a folder. */
final class OutOptions extends TableOptions {
  /** Options that say where results go, not what they are. */
  private static final Set<String> NOT_SETTINGS =
      Set.of("out", "overwrite", "format", "help", "version");

  @Spec(Spec.Target.MIXEE)
  @SuppressWarnings("NullAway.Init") // Set by picocli.
  private CommandSpec command;

  OutOptions() {
    super(List.of(OptionTable.OUT, OptionTable.OVERWRITE));
  }

  Optional<Destination> destination(ModelOptions model) {
    boolean overwrite = arguments().get(OptionTable.OVERWRITE);
    return arguments()
        .given(OptionTable.OUT)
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

  /** The value of every option that has one. */
  private Map<String, Object> settings() {
    var settings = new LinkedHashMap<String, Object>();
    for (OptionSpec option : command.options()) {
      String key = option.longestName().substring(2);
      Object value = NOT_SETTINGS.contains(key) ? null : option.getValue();
      if (value != null) {
        settings.put(key, Option.stored(value));
      }
    }
    return settings;
  }
}
