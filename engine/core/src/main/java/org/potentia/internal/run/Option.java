package org.potentia.internal.run;

import java.nio.file.InvalidPathException;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.potentia.format.ReadOptions;
import org.potentia.model.BadInputException;

/**
 * The declaration of one option in the {@link OptionTable}.
 *
 * @param <C> the immutable settings that it changes
 * @param <T> its value
 * @param key its name, without dashes
 * @param label what the help calls its value
 * @param subject the heading under which the help lists it
 * @param setter null for an option that decides no result
 * @param printer what a job's record and checkpoint key say of it; null or an empty optional leaves
 *     it out
 */
public record Option<C, T>(
    String key,
    String label,
    OptionType<T> type,
    @Nullable T byDefault,
    String subject,
    String help,
    Shape shape,
    @Nullable BiFunction<C, T, C> setter,
    Function<C, @Nullable Object> printer) {

  /** What is given for an option. */
  public enum Shape {
    VALUE,
    /** Values with commas between them, each of which makes a job. */
    LIST,
    /** An option that may be given again, and whose values all go to one job. */
    REPEATED,
    /** A value that may name an input file, which a sweep then looks for beside itself. */
    PATH
  }

  static <C, T> Option<C, T> valued(
      String key, String label, OptionType<T> type, @Nullable T byDefault) {
    return new Option<>(key, label, type, byDefault, "", "", Shape.VALUE, null, _ -> null);
  }

  static <C> Option<C, Boolean> flag(String key) {
    return valued(key, "", OptionType.FLAG, false);
  }

  /** It comes before {@link #sets} or {@link #reads}. */
  <D> Option<D, T> help(String heading, String text) {
    return new Option<>(key, label, type, byDefault, heading, text, shape, null, _ -> null);
  }

  Option<C, T> as(Shape given) {
    return new Option<>(key, label, type, byDefault, subject, help, given, setter, printer);
  }

  /** Makes it decide results. So that no key can lack it, it must also say how it is printed. */
  <D> Option<D, T> sets(BiFunction<D, T, D> change, Function<D, @Nullable Object> print) {
    return new Option<>(key, label, type, byDefault, subject, help, shape, change, print);
  }

  /** Makes it say how a model is read. It then reaches the key through the model's own hash. */
  Option<ReadOptions, T> reads(BiFunction<ReadOptions, T, ReadOptions> change) {
    return sets(change, _ -> null);
  }

  public boolean decidesResults() {
    return setter != null;
  }

  /**
   * Reads what was given: text as on a command line, or any object that prints as such text. A map
   * stands for its {@code key=value} pairs, and a collection for its items.
   *
   * @return one value, unless the option takes a list
   */
  public List<T> read(Object given) {
    try {
      if (shape == Shape.REPEATED) {
        return repeated(given).map(this::parse).toList();
      }
      if (shape != Shape.LIST) {
        return List.of(parse(given));
      }
      Collection<?> items =
          given instanceof Collection<?> list ? list : List.of(given.toString().split(",", 0));
      BadInputException.require(!items.isEmpty(), "the list is empty; give a value");
      // A range of so many steps has one more value.
      int most = Ranges.MAX_VALUES + 1;
      List<T> values =
          items.stream().flatMap(this::expanded).limit(most + 1).map(this::parse).toList();
      BadInputException.require(
          values.size() <= most, "the list has over 100,000 values; give fewer");
      return values.stream().distinct().toList();
    } catch (BadInputException | InvalidPathException e) {
      String place =
          type.javaType() == Map.class
              ? "--" + key
              : "Invalid value for option '--%s'%s"
                  .formatted(key, shape == Shape.LIST ? " (" + label + ")" : "");
      throw new BadInputException(place + ": " + e.getMessage(), e).about(key);
    }
  }

  /** Whether its values are numbers, so that a range can stand for several. */
  public boolean isNumeric() {
    return Number.class.isAssignableFrom(type.javaType());
  }

  /** A map stands for its {@code key:value} pairs. */
  private static Stream<?> repeated(Object given) {
    return switch (given) {
      case Map<?, ?> map -> map.entrySet().stream().map(e -> e.getKey() + ":" + e.getValue());
      case Collection<?> items -> items.stream();
      default -> Stream.of(given);
    };
  }

  private Stream<?> expanded(Object item) {
    return isNumeric() && item instanceof String text
        ? Ranges.expand(text).stream()
        : Stream.of(item);
  }

  @SuppressWarnings("unchecked") // T is Object, or a map.
  private T parse(Object given) {
    Class<?> kind = type.javaType();
    boolean needsNoText = kind == Object.class || (kind == Map.class && given.equals(Map.of()));
    return needsNoText ? (T) given : type.parser().apply(text(given));
  }

  /** A value as it would be typed. */
  public static String text(Object value) {
    return (value instanceof Map<?, ?> map ? map.entrySet() : value) instanceof Collection<?> parts
        ? parts.stream().map(Object::toString).collect(Collectors.joining(","))
        : String.valueOf(stored(value));
  }

  /** A value as {@code run.json} has it. */
  public static Object stored(Object value) {
    return value instanceof Enum<?> constant ? constant.name().toLowerCase(Locale.ROOT) : value;
  }

  /** The settings with this value. A refusal carries the key. */
  public C set(C settings, T value) {
    try {
      return setter == null ? settings : setter.apply(settings, value);
    } catch (BadInputException e) {
      throw e.about(key);
    } catch (InvalidPathException e) {
      throw new BadInputException("--" + key + ": " + e.getMessage(), e).about(key);
    }
  }
}
