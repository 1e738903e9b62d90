package org.potentia.cli;

import java.math.BigDecimal;
import org.potentia.format.DecimalMarks;
import org.potentia.format.Numbers;
import org.potentia.model.BadInputException;
import picocli.CommandLine;
import picocli.CommandLine.TypeConversionException;

/** Lets every option take numbers as files do, such as {@code 2/3}, {@code 5%} or {@code 1e6}. */
final class NumberConverters {
  private NumberConverters() {}

  static CommandLine register(CommandLine line) {
    return line.registerConverter(double.class, NumberConverters::real)
        .registerConverter(Double.class, NumberConverters::real)
        .registerConverter(long.class, NumberConverters::whole)
        .registerConverter(Long.class, NumberConverters::whole)
        .registerConverter(int.class, NumberConverters::small)
        .registerConverter(Integer.class, NumberConverters::small);
  }

  static double real(String text) {
    try {
      double value = Numbers.parse(text);
      if (text.contains(",") && DecimalMarks.isGrouped(text)) {
        throw new TypeConversionException(DecimalMarks.ambiguity(text));
      }
      return value;
    } catch (BadInputException e) {
      throw new TypeConversionException(e.getMessage());
    }
  }

  /** Exact, since a seed may have more digits than a double. */
  private static long whole(String text) {
    boolean grouped = DecimalMarks.isGrouped(text);
    if (grouped && text.endsWith(".000") && text.indexOf('.') == text.lastIndexOf('.')) {
      throw new TypeConversionException(
          "'" + text + "' could hold a thousands separator or a decimal mark; leave it out");
    }
    String digits = grouped ? text.replace(",", "") : text;
    String[] parts = digits.replace("_", "").split("/", 2);
    try {
      var number = new BigDecimal(parts[0].strip());
      return (parts.length == 1 ? number : number.divide(new BigDecimal(parts[1].strip())))
          .longValueExact();
    } catch (NumberFormatException | ArithmeticException _) {
      throw new TypeConversionException("'" + text + "' is not a whole number such as 1e6");
    }
  }

  private static int small(String text) {
    long value = whole(text);
    if (value != (int) value) {
      throw new TypeConversionException("'" + text + "' is past the limit of " + Integer.MAX_VALUE);
    }
    return (int) value;
  }
}
