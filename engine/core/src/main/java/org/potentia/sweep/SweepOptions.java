package org.potentia.sweep;

import java.nio.file.InvalidPathException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.potentia.estimate.Recipe;
import org.potentia.estimate.Settings;
import org.potentia.format.Models;
import org.potentia.format.ReadOptions;
import org.potentia.internal.format.Numbers;
import org.potentia.internal.model.Spelling;
import org.potentia.internal.run.Arguments;
import org.potentia.internal.run.Option;
import org.potentia.internal.run.OptionTable;
import org.potentia.internal.run.Ranges;
import org.potentia.internal.run.Subcommand;
import org.potentia.model.BadInputException;
import org.potentia.model.Model;
import org.potentia.reward.Rewards;
import org.potentia.sweep.SweepFile.Axis;
import org.potentia.sweep.SweepFile.Value;

/** Looks a sweep file's keys up in the {@link OptionTable}, and reads its combinations. */
final class SweepOptions {
  private static final Pattern FILE_NAME = Pattern.compile("[^;]*\\.[A-Za-z]\\w*");

  /** Words of a command line, beside {@link OptionTable#STORAGE}, that no job has. */
  private static final List<String> NOT_OF_JOBS = List.of("format", "help", "version", "spark");

  /** One combination, checked as far as it can be before its model is read. */
  record Parsed(String source, ReadOptions reading, Arguments arguments, List<Settings> settings) {}

  private final SweepFile file;

  /** The first that has options for all of the keys, or else for most. */
  private final Subcommand command;

  private final List<Option<?, ?>> options;

  /** One of each, so that a file of rewards is not read again for each job. */
  private final Map<Rewards, Rewards> rewards = new ConcurrentHashMap<>();

  SweepOptions(SweepFile file) {
    this.file = file;
    this.command =
        Stream.of(Subcommand.values())
            .min(Comparator.comparingLong(this::unknownKeys))
            .orElseThrow();
    this.options = OptionTable.join(OptionTable.MODEL, command.options());
    file.axes().forEach(this::check);
  }

  private long unknownKeys(Subcommand candidate) {
    List<String> keys = keys(candidate);
    return file.axes().stream().filter(axis -> !keys.contains(axis.key())).count();
  }

  private static List<String> keys(Subcommand command) {
    Stream<String> options =
        Stream.concat(OptionTable.MODEL.stream(), command.options().stream())
            .filter(option -> !OptionTable.STORAGE.contains(option))
            .map(Option::key);
    return Stream.concat(Stream.of(SweepFile.MODEL), options).toList();
  }

  private static Optional<Option<?, ?>> find(List<? extends Option<?, ?>> among, String key) {
    return among.stream().filter(option -> option.key().equals(key)).findFirst().map(same -> same);
  }

  private void check(Axis axis) {
    String key = axis.key();
    if (NOT_OF_JOBS.contains(key) || find(OptionTable.STORAGE, key).isPresent()) {
      throw file.fault(axis.line(), "'" + key + "' is not a setting of a job; remove it");
    }
    if (!keys(command).contains(key)) {
      throw file.fault(
          axis.line(),
          "unknown key '%s'%s; the keys are model and the options of 'potentia %s --help'"
              .formatted(key, Spelling.hint(key, keys(command)), command));
    }
    if (axis.values().size() > 1
        && find(options, key).filter(o -> !o.decidesResults()).isPresent()) {
      throw file.fault(axis.line(), "results do not depend on " + key + "; give one number");
    }
  }

  /** The file, with {@code gamma: 0.5,0.9} as the list that it is on a command line. */
  SweepFile file() {
    return new SweepFile(file.path(), file.axes().stream().map(this::normalised).toList());
  }

  private Axis normalised(Axis axis) {
    Option<?, ?> option = find(options, axis.key()).orElse(null);
    if (option == null) {
      return axis;
    }
    List<Value> values = axis.values();
    Value first = values.getFirst();
    String text = first.text();
    if (!axis.swept()
        && option.shape() == Option.Shape.LIST
        && text != null
        && text.contains(",")) {
      values = Stream.of(text.split(",", -1)).map(v -> new Value(v.strip(), first.line())).toList();
    }
    if (option.isNumeric()) {
      values = values.stream().flatMap(this::expanded).toList();
    }
    if (option.type().javaType() == Double.class) {
      values = values.stream().map(SweepOptions::inDecimals).toList();
    }
    return new Axis(axis.key(), axis.line(), axis.swept() || values.size() > 1, values);
  }

  private Stream<Value> expanded(Value value) {
    String text = value.text();
    if (text == null || !text.contains(":")) {
      return Stream.of(value);
    }
    try {
      return Ranges.expand(text).stream().map(each -> new Value(each, value.line()));
    } catch (BadInputException e) {
      throw e.at(file.path().toString(), value.line());
    }
  }

  /** Labels {@code 2/3} by its value, so that its column in the results holds numbers. */
  private static Value inDecimals(Value value) {
    String label = value.label();
    double number = Numbers.parseOrNaN(label);
    boolean plain = label.chars().noneMatch(c -> "/%,\u2212".indexOf(c) >= 0);
    return plain || Double.isNaN(number)
        ? value
        : new Value(value.text(), Double.toString(number), value.line());
  }

  /** The threads that the file asks for, or else all. */
  int threads() {
    for (Axis axis : file.axes()) {
      if (axis.key().equals(OptionTable.THREADS.key())) {
        try {
          return new Arguments(options, Map.of(axis.key(), axis.values().getFirst().label()))
              .threads();
        } catch (BadInputException e) {
          throw e.at(file.path().toString(), axis.line());
        }
      }
    }
    return new Arguments(options, Map.of()).threads();
  }

  /** Whether the key says how the model is read. */
  static boolean shapesModel(String key) {
    return find(OptionTable.MODEL, key).isPresent();
  }

  /** Reads one combination's text by key. Thread-safe. */
  Parsed parse(Map<String, String> combination) {
    var texts = new HashMap<>(combination);
    String model = texts.remove(SweepFile.MODEL);
    if (model == null) {
      throw new BadInputException("model has no value; name a file or grid:HxW");
    }
    var given = new HashMap<String, Object>(texts);
    for (Option<?, ?> option : options) {
      String text = texts.get(option.key());
      if (option.shape() == Option.Shape.PATH && text != null) {
        given.put(option.key(), located(option.key(), text));
      }
    }
    var arguments = new Arguments(options, given);
    List<Settings> settings =
        arguments.settings().stream()
            .map(each -> each.withRewards(rewards.computeIfAbsent(each.rewards(), same -> same)))
            .toList();
    String source = Models.isFile(model) ? beside(SweepFile.MODEL, model) : model;
    return new Parsed(source, arguments.readOptions(), arguments, settings);
  }

  Recipe recipe(Parsed combination, Model model) {
    List<? extends Recipe> recipes =
        command.recipes(combination.arguments, combination.settings, model);
    if (recipes.size() != 1) {
      throw new BadInputException("a value in a list has commas; use a point for decimals");
    }
    return recipes.getFirst();
  }

  /** A value, with any file that it names looked for beside the sweep file. */
  private Object located(String key, String text) {
    if (!key.equals("rewards")) {
      return FILE_NAME.matcher(text).matches() ? beside(key, text) : text;
    }
    try {
      return Rewards.parse(text, file.path().resolveSibling(""));
    } catch (BadInputException e) {
      throw e.about(key);
    }
  }

  private String beside(String key, String path) {
    try {
      return file.path().resolveSibling(path).toString();
    } catch (InvalidPathException e) {
      throw new BadInputException(String.valueOf(e.getMessage()), e).about(key);
    }
  }
}
