package org.potentia.internal.run;

import static org.potentia.model.BadInputException.require;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Spells out {@code A:B:STEP}. It counts in decimals, so that 0.1:0.3:0.1 ends at 0.3. */
public final class Ranges {
  static final int MAX_VALUES = 100_000;

  /** Few digits and a short exponent keep the decimals short. */
  private static final Pattern DECIMAL =
      Pattern.compile("[-+]?(\\d{1,40}(\\.\\d{0,40})?|\\.\\d{1,40})([eE][-+]?\\d{1,3})?");

  private Ranges() {}

  /** The values from A to B, both included; or the text itself, if it has no colon. */
  public static List<String> expand(String text) {
    if (!text.contains(":")) {
      return List.of(text);
    }
    List<String> parts = Stream.of(text.split(":", -1)).map(String::strip).toList();
    require(
        parts.size() == 3 && parts.stream().allMatch(DECIMAL.asMatchPredicate()),
        "'" + text + "' is not a range; write FIRST:LAST:STEP, such as 0.5:0.99:0.01");
    var first = new BigDecimal(parts.get(0));
    var last = new BigDecimal(parts.get(1));
    BigDecimal size = new BigDecimal(parts.get(2)).abs();
    BigDecimal span = last.subtract(first).abs();
    require(
        size.signum() > 0 && span.compareTo(size.multiply(BigDecimal.valueOf(MAX_VALUES))) <= 0,
        "'" + text + "' has over 100,000 steps; give a larger one");
    require(
        span.signum() == 0 || size.compareTo(span) <= 0,
        "the step of '" + text + "' is longer than the range; write FIRST:LAST:STEP");
    var values = new ArrayList<BigDecimal>();
    for (BigDecimal way = BigDecimal.ZERO; way.compareTo(span) < 0; way = way.add(size)) {
      values.add(last.compareTo(first) > 0 ? first.add(way) : first.subtract(way));
    }
    values.add(last);
    return values.stream().map(value -> value.stripTrailingZeros().toPlainString()).toList();
  }
}
