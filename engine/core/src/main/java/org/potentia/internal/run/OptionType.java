package org.potentia.internal.run;

import static org.potentia.model.BadInputException.require;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.potentia.internal.format.DecimalMarks;
import org.potentia.internal.format.Numbers;
import org.potentia.model.BadInputException;
import org.potentia.model.Move;

/**
 * What kind of value an option takes, and how its text is read. Numbers are read as in files, so
 * {@code 2/3}, {@code 5%} and {@code 1e6} all serve.
 *
 * @param parser throws {@link BadInputException}
 */
public record OptionType<T>(Class<?> javaType, Function<String, T> parser) {
  public static final OptionType<Double> REAL = new OptionType<>(Double.class, OptionType::real);
  public static final OptionType<Long> LONG = new OptionType<>(Long.class, OptionType::whole);
  public static final OptionType<Integer> INT = new OptionType<>(Integer.class, OptionType::small);
  public static final OptionType<Boolean> FLAG = new OptionType<>(Boolean.class, OptionType::flag);
  public static final OptionType<String> TEXT = new OptionType<>(String.class, text -> text);
  public static final OptionType<Path> PATH = new OptionType<>(Path.class, Path::of);

  /** Adding zero makes -0 the same as 0. */
  public static final OptionType<Double> DISCOUNT =
      new OptionType<>(Double.class, g -> real(g) + 0.0);

  /** Such as {@code left=0.1,up=1/20}. */
  public static final OptionType<Map<String, Double>> BY_MOVE =
      new OptionType<>(Map.class, OptionType::byMove);

  /** Text that the option's setter reads; or, from a program, the object that it stands for. */
  public static final OptionType<Object> SPEC = new OptionType<>(Object.class, text -> text);

  /** A constant's name, in any letter case. */
  public static <E extends Enum<E>> OptionType<E> oneOf(Class<E> type) {
    return new OptionType<>(type, text -> constant(List.of(type.getEnumConstants()), text));
  }

  private static <E extends Enum<E>> E constant(List<E> constants, String text) {
    List<String> names = constants.stream().map(Enum::name).toList();
    int index = names.indexOf(text.toUpperCase(Locale.ROOT));
    require(index >= 0, "expected one of " + names + " (case-insensitive) but was '" + text + "'");
    return constants.get(index);
  }

  private static boolean flag(String text) {
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "true", "yes", "on" -> true;
      case "false", "no", "off" -> false;
      default -> throw new BadInputException("'" + text + "' is not a boolean");
    };
  }

  private static double real(String text) {
    double value = Numbers.parse(text);
    if (text.contains(",") && DecimalMarks.isGrouped(text)) {
      throw new BadInputException(DecimalMarks.ambiguity(text));
    }
    return value;
  }

  /** Exact, since a seed may have more digits than a double. */
  private static long whole(String text) {
    boolean grouped = DecimalMarks.isGrouped(text);
    if (grouped && text.endsWith(".000") && text.indexOf('.') == text.lastIndexOf('.')) {
      throw new BadInputException(
          "'" + text + "' could hold a thousands separator or a decimal mark; leave it out");
    }
    String digits = grouped ? text.replace(",", "") : text;
    String[] parts = digits.replace("_", "").split("/", 2);
    try {
      var number = new BigDecimal(parts[0].strip());
      return (parts.length == 1 ? number : number.divide(new BigDecimal(parts[1].strip())))
          .longValueExact();
    } catch (NumberFormatException | ArithmeticException _) {
      throw new BadInputException("'" + text + "' is not a whole number such as 1e6");
    }
  }

  private static int small(String text) {
    long value = whole(text);
    require(value == (int) value, "'" + text + "' is past the limit of " + Integer.MAX_VALUE);
    return (int) value;
  }

  private static Map<String, Double> byMove(String text) {
    var parts = new LinkedHashMap<String, Double>();
    for (String part : text.split(",", -1)) {
      String[] sides = part.split("=", 2);
      require(sides.length == 2, "'" + part + "' is not such as left=0.1");
      String move = Move.named(sides[0]).actionName();
      require(
          parts.put(move, Numbers.parse(sides[1])) == null,
          "'" + move + "' is given twice; give each direction once");
    }
    return parts;
  }
}
