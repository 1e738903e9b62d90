package org.potentia.cli;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Stack;
import org.potentia.internal.run.Arguments;
import org.potentia.internal.run.Option;
import org.potentia.internal.run.OptionType;
import org.potentia.model.BadInputException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IParameterConsumer;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;
import picocli.CommandLine.TypeConversionException;

/**
 * What a command mixes in to take some options of the {@link
 * org.potentia.internal.run.OptionTable}.
 */
@Command
class TableOptions {
  private final List<? extends Option<?, ?>> options;
  private final List<? extends Option<?, ?>> hidden;
  private final Map<String, OptionSpec> specs = new LinkedHashMap<>();

  TableOptions(List<? extends Option<?, ?>> options) {
    this(options, List.of());
  }

  /** Some are taken, but not shown in the help. */
  TableOptions(List<? extends Option<?, ?>> options, List<? extends Option<?, ?>> hidden) {
    this.hidden = hidden;
    this.options = options;
  }

  /** Picocli calls this as it reads the mixin, so the options take its place in the help. */
  @Spec
  final void addTo(CommandSpec mixin) {
    for (Option<?, ?> option : options) {
      if (!specs.containsKey(option.key())) {
        OptionSpec spec = spec(option);
        specs.put(option.key(), spec);
        mixin.addOption(spec);
      }
    }
  }

  private OptionSpec spec(Option<?, ?> option) {
    Class<?> type = option.type().javaType();
    OptionSpec.Builder spec =
        OptionSpec.builder("--" + option.key())
            .description(option.help())
            .hidden(hidden.contains(option))
            .initialValue(option.byDefault());
    if (type == Boolean.class) {
      return spec.type(boolean.class).build();
    }
    spec.paramLabel(option.label());
    if (type == Map.class) {
      return spec.type(type).parameterConsumer(new Pairs(option)).build();
    }
    if (option.shape() == Option.Shape.REPEATED) {
      // Each word of the label is a value.
      List<String> words = List.of(option.label().split(" ", -1));
      spec.arity("" + words.size()).paramLabel(words.getFirst());
      return spec.type(List.class).auxiliaryTypes(String.class).initialValue(List.of()).build();
    }
    // The option reads a list's items itself, as one may be a range.
    return option.shape() == Option.Shape.LIST
        ? spec.type(List.class)
            .auxiliaryTypes(String.class)
            .splitRegex(",")
            .initialValue(List.of())
            .build()
        : spec.converters(converter(option.type())).type(type).build();
  }

  /** Lets the commands' other options read numbers as the table's do. */
  static CommandLine readingNumbers(CommandLine line) {
    return line.registerConverter(double.class, converter(OptionType.REAL))
        .registerConverter(Double.class, converter(OptionType.REAL))
        .registerConverter(long.class, converter(OptionType.LONG))
        .registerConverter(Long.class, converter(OptionType.LONG))
        .registerConverter(int.class, converter(OptionType.INT))
        .registerConverter(Integer.class, converter(OptionType.INT));
  }

  private static <T> ITypeConverter<T> converter(OptionType<T> type) {
    return text -> {
      try {
        return type.parser().apply(text);
      } catch (BadInputException e) {
        throw new TypeConversionException(e.getMessage());
      }
    };
  }

  /** By key, what the command line gives, or else the default. An empty list is left out. */
  final Map<String, Object> values() {
    var values = new LinkedHashMap<String, Object>();
    specs.forEach(
        (key, spec) -> {
          Object value = spec.getValue();
          if (value != null && !value.equals(List.of())) {
            values.put(key, value);
          }
        });
    return values;
  }

  final List<? extends Option<?, ?>> options() {
    return options;
  }

  final Arguments arguments() {
    return new Arguments(options, values());
  }

  /** Whether the command line has any of these options. */
  final boolean isGiven() {
    return specs.values().stream().anyMatch(spec -> !spec.originalStringValues().isEmpty());
  }

  /**
   * Joins an option's {@code key=value} pairs. Picocli's own maps keep the last of a repeated key.
   */
  private record Pairs(Option<?, ?> option) implements IParameterConsumer {
    @Override
    public void consumeParameters(Stack<String> args, ArgSpec spec, CommandSpec command) {
      String earlier = Option.text(spec.getValue());
      String text = (earlier.isEmpty() ? "" : earlier + ",") + (args.isEmpty() ? "" : args.pop());
      try {
        spec.setValue(option.read(text).getFirst());
      } catch (BadInputException e) {
        throw new ParameterException(command.commandLine(), e.getMessage(), e);
      }
    }
  }
}
