package org.potentia.internal.theory.vote;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.apache.commons.numbers.fraction.BigFraction;
import org.potentia.internal.theory.vote.ExactComparison.Result;

/**
 * Chooses in proportion to exp(utility / temperature). By the Lindemann-Weierstrass theorem two
 * sides tie only if they hold the same utilities, so enough digits always settle the rest.
 */
public final class Boltzmann implements Chooser {
  private static final int FIRST_DIGITS = 32;

  private final BigFraction temperature;
  private final double roundedTemperature;

  public Boltzmann(BigFraction temperature) {
    this.temperature = temperature;
    roundedTemperature = temperature.doubleValue();
  }

  @Override
  public Result choose(Ranking.Order order, Sides sides) {
    Utilities utilities = order.utilities(0);
    double top = utilities.rounded(order.extreme(1)[0]);
    double total = 0;
    double first = 0;
    double second = 0;
    for (int member = 0; member < utilities.size(); member++) {
      double weight =
          StrictMath.exp(Math.min(0, utilities.rounded(member) - top) / roundedTemperature);
      total += weight;
      first += sides.first().get(member) ? weight : 0;
      second += sides.second().get(member) ? weight : 0;
    }
    double drift =
        StrictMath.expm1(4 * utilities.error() / roundedTemperature)
            + (utilities.size() + 4) * Math.ulp(1.0);
    boolean clear = Utilities.isClear(first - second, drift * (first + second) + Double.MIN_NORMAL);
    return new Result(
        first / total,
        second / total,
        clear ? (int) Math.signum(first - second) : exactSign(utilities, sides));
  }

  private int exactSign(Utilities utilities, Sides sides) {
    NavigableMap<BigFraction, Integer> surplus = new TreeMap<>();
    sides.first().stream()
        .forEach(member -> surplus.merge(utilities.exact(member), 1, Integer::sum));
    sides.second().stream()
        .forEach(member -> surplus.merge(utilities.exact(member), -1, Integer::sum));
    surplus.values().removeIf(count -> count == 0);
    if (surplus.isEmpty()) {
      return 0;
    }
    for (int digits = FIRST_DIGITS; ; digits *= 2) {
      BigDecimal lead = BigDecimal.ZERO;
      for (Map.Entry<BigFraction, Integer> term : surplus.entrySet()) {
        BigDecimal weight =
            decay(surplus.lastKey().subtract(term.getKey()).divide(temperature), digits);
        lead = lead.add(weight.multiply(BigDecimal.valueOf(term.getValue())));
      }
      if (lead.abs().compareTo(BigDecimal.valueOf(utilities.size(), digits)) > 0) {
        return lead.signum();
      }
    }
  }

  /** exp(-x) for x ≥ 0, to within 10^-digits, from the series of exp(x), whose terms all add. */
  private static BigDecimal decay(BigFraction x, int digits) {
    if (x.doubleValue() > 3.0 * digits) {
      return BigDecimal.ZERO;
    }
    var context = new MathContext(digits + 10);
    BigDecimal argument =
        new BigDecimal(x.getNumerator()).divide(new BigDecimal(x.getDenominator()), context);
    BigDecimal sum = BigDecimal.ZERO;
    BigDecimal term = BigDecimal.ONE;
    for (int k = 1; term.compareTo(sum.movePointLeft(context.getPrecision())) > 0; k++) {
      sum = sum.add(term, context);
      term = term.multiply(argument).divide(BigDecimal.valueOf(k), context);
    }
    return BigDecimal.ONE.divide(sum, context);
  }
}
