package org.potentia.cli;

import java.nio.file.InvalidPathException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.potentia.estimate.Recipe;
import org.potentia.estimate.Settings;
import org.potentia.format.Models;
import org.potentia.format.Numbers;
import org.potentia.model.BadInputException;
import org.potentia.model.Model;
import org.potentia.model.Spelling;
import org.potentia.reward.Rewards;
import org.potentia.sweep.Interpreter;
import org.potentia.sweep.SweepFile;
import org.potentia.sweep.SweepFile.Axis;
import org.potentia.sweep.SweepFile.Value;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;

/** Reads each of a sweep's combinations as a command line, so that any option can be swept. */
final class OptionInterpreter implements Interpreter {
  /** A sweep runs the first of these that has options for all of its keys. */
  private static final List<Supplier<EstimatingCommand>> COMMANDS =
      List.of(EstimateCommand::new, PairCommand::new);

  private static final String THREADS = "threads";
  private static final Set<Class<?>> REALS = Set.of(double.class, Double.class);
  private static final Pattern FILE_NAME = Pattern.compile("[^;]*\\.[A-Za-z]\\w*");
  private static final Map<String, String> FLAG_WORDS =
      Map.of("yes", "true", "on", "true", "no", "false", "off", "false");

  private final CommandSpec modelOptions = CommandSpec.forAnnotatedObject(new ModelOptions());
  private final SweepFile file;
  private final CommandLine parser;
  private final EstimatingCommand command;

  /**
   * One of the command's fields, with the value that each text has given it so far. Parsing a
   * command line takes longer than a small job does.
   */
  private record Field(String key, ArgSpec spec, Map<@Nullable String, @Nullable Object> values) {}

  private final List<Field> fields;

  /** One of each, so that a file of rewards is not read again for each job. */
  private final Map<Rewards, Rewards> rewards = new HashMap<>();

  /** The combination whose values the command's fields now hold. */
  private @Nullable Map<String, String> parsed;

  private List<Settings> settings = List.of();

  OptionInterpreter(SweepFile file) {
    this.file = file;
    this.parser =
        COMMANDS.stream()
            .map(maker -> Potentia.configured(new CommandLine(maker.get())))
            .min(Comparator.comparingLong(this::countUnknownKeys))
            .orElseThrow();
    this.command = parser.getCommand();
    file.axes().forEach(this::check);
    this.fields =
        file.axes().stream().map(axis -> field(axis.key(), parser.getCommandSpec())).toList();
  }

  private static Field field(String key, CommandSpec command) {
    ArgSpec spec =
        key.equals(SweepFile.MODEL)
            ? command.positionalParameters().getFirst()
            : command.findOption(key);
    return new Field(key, spec, new HashMap<>());
  }

  private long countUnknownKeys(CommandLine line) {
    return file.axes().stream().map(Axis::key).filter(key -> !keys(line).contains(key)).count();
  }

  private static List<String> keys(CommandLine line) {
    return Stream.concat(
            Stream.of(SweepFile.MODEL),
            line.getCommandSpec().options().stream().map(OutOptions::key))
        .filter(key -> !OutOptions.NOT_SETTINGS.contains(key))
        .toList();
  }

  private void check(Axis axis) {
    String key = axis.key();
    if (OutOptions.NOT_SETTINGS.contains(key) || key.equals("spark")) {
      throw file.fault(axis.line(), "'" + key + "' is not a setting of a job; remove it");
    }
    if (!keys(parser).contains(key)) {
      throw file.fault(
          axis.line(),
          "unknown key '%s'%s; the keys are model and the options of 'potentia %s --help'"
              .formatted(key, Spelling.hint(key, keys(parser)), parser.getCommandName()));
    }
    if (key.equals(THREADS) && axis.values().size() > 1) {
      throw file.fault(axis.line(), "results do not depend on threads; give one number");
    }
  }

  /** The file, with {@code gamma: 0.5,0.9} as the list that it is on a command line. */
  SweepFile file() {
    return new SweepFile(
        file.path(), file.axes().stream().map(this::split).map(this::inDecimals).toList());
  }

  /** Labels {@code 2/3} by its value, so that its column in the results holds numbers. */
  private Axis inDecimals(Axis axis) {
    OptionSpec option = parser.getCommandSpec().findOption(axis.key());
    if (option == null || !REALS.containsAll(List.of(option.auxiliaryTypes()))) {
      return axis;
    }
    List<Value> values = axis.values().stream().map(OptionInterpreter::inDecimals).toList();
    return new Axis(axis.key(), axis.line(), axis.swept(), values);
  }

  private static Value inDecimals(Value value) {
    String label = value.label();
    double number = Numbers.parseOrNaN(label);
    boolean plain = label.chars().noneMatch(c -> "/%,\u2212".indexOf(c) >= 0);
    return plain || Double.isNaN(number)
        ? value
        : new Value(value.text(), Double.toString(number), value.line());
  }

  private Axis split(Axis axis) {
    OptionSpec option = parser.getCommandSpec().findOption(axis.key());
    Value only = axis.values().getFirst();
    String text = only.text();
    if (axis.swept()
        || text == null
        || option == null
        || !Collection.class.isAssignableFrom(option.type())) {
      return axis;
    }
    List<Value> values =
        Stream.of(text.split(",", -1)).map(v -> new Value(v.strip(), only.line())).toList();
    return values.size() == 1 ? axis : new Axis(axis.key(), axis.line(), true, values);
  }

  /** The threads that the file asks for, or else all. */
  int threads() {
    var options = new EstimateOptions();
    for (Axis axis : file.axes()) {
      if (axis.key().equals(THREADS)) {
        try {
          Potentia.configured(new CommandLine(options))
              .parseArgs("--threads=" + axis.values().getFirst().label());
          return options.threads();
        } catch (ParameterException | BadInputException e) {
          throw file.fault(axis.line(), String.valueOf(e.getMessage()));
        }
      }
    }
    return options.threads();
  }

  @Override
  public boolean shapesModel(String key) {
    return modelOptions.findOption(key) != null;
  }

  @Override
  public synchronized Source source(Map<String, String> combination) {
    parse(combination);
    return new Source(command.model.source(), command.model.readOptions());
  }

  @Override
  public synchronized Recipe recipe(Map<String, String> combination, Model model) {
    parse(combination);
    List<Recipe> recipes = command.recipes(model, settings);
    if (recipes.size() != 1) {
      throw new BadInputException("a value in a list has commas; use a point for decimals");
    }
    return recipes.getFirst();
  }

  private void parse(Map<String, String> combination) {
    if (combination.equals(parsed)) {
      return;
    }
    parsed = null;
    if (fields.stream().allMatch(field -> field.values.containsKey(combination.get(field.key)))) {
      fields.forEach(field -> field.spec.setValue(field.values.get(combination.get(field.key))));
    } else {
      try {
        parser.parseArgs(arguments(combination));
      } catch (ParameterException | InvalidPathException e) {
        throw new BadInputException(String.valueOf(e.getMessage()), e);
      }
      fields.forEach(field -> field.values.put(combination.get(field.key), field.spec.getValue()));
    }
    settings =
        command.options.settings().stream()
            .map(each -> each.withRewards(rewards.computeIfAbsent(each.rewards(), same -> same)))
            .toList();
    parsed = combination;
  }

  private String[] arguments(Map<String, String> combination) {
    List<String> arguments = new ArrayList<>();
    for (OptionSpec option : parser.getCommandSpec().options()) {
      String text = combination.get(OutOptions.key(option));
      if (text != null) {
        arguments.add(option.longestName() + "=" + argument(option, text));
      }
    }
    String model = combination.get(SweepFile.MODEL);
    if (model == null) {
      throw new BadInputException("model has no value; name a file or grid:HxW");
    }
    arguments.addAll(List.of("--", Models.isFile(model) ? besideFile(model) : model));
    return arguments.toArray(String[]::new);
  }

  private String argument(OptionSpec option, String text) {
    if (option.typeInfo().isBoolean()) {
      return FLAG_WORDS.getOrDefault(text.toLowerCase(Locale.ROOT), text);
    }
    boolean takesFiles = option.paramLabel().contains("FILE") || option.paramLabel().equals("SPEC");
    return takesFiles && FILE_NAME.matcher(text).matches() ? besideFile(text) : text;
  }

  private String besideFile(String path) {
    return file.path().resolveSibling(path).toString();
  }
}
