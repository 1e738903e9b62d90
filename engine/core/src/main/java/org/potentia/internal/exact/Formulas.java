package org.potentia.internal.exact;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Writes rational functions as one would on paper, with the evident factors taken out. */
final class Formulas {
  private Formulas() {}

  static String ratio(Polynomial numerator, Polynomial denominator) {
    if (numerator.length() == 0) {
      return "0";
    }
    String top = String.join("", factors(numerator));
    if (denominator.equals(Polynomial.ONE)) {
      return top;
    }
    List<String> bottom = factors(denominator);
    return top
        + "/"
        + (bottom.size() == 1 ? bottom.getFirst() : "(" + String.join("", bottom) + ")");
  }

  /** A monomial, then 1 - γ unless the sum is as short as 1 - γ^4, then the rest. */
  private static List<String> factors(Polynomial polynomial) {
    int order = polynomial.order();
    BigInteger content = polynomial.content();
    Polynomial rest =
        Polynomial.of(polynomial.length() - order, i -> polynomial.coefficient(i + order))
            .over(content);
    List<String> factors = new ArrayList<>();
    String monomial = monomial(content, order);
    if (!monomial.equals("1") || rest.equals(Polynomial.ONE)) {
      factors.add(monomial);
    }
    Polynomial quotient = rest.over(Polynomial.ONE_MINUS_X);
    if (quotient != null && termCount(rest) > 2) {
      factors.add(sum(Polynomial.ONE_MINUS_X));
      rest = quotient;
    }
    if (!rest.equals(Polynomial.ONE)) {
      factors.add(sum(rest));
    }
    return factors;
  }

  private static long termCount(Polynomial polynomial) {
    return IntStream.range(0, polynomial.length())
        .filter(power -> polynomial.coefficient(power).signum() != 0)
        .count();
  }

  /** Brackets a polynomial whose constant is not zero. */
  private static String sum(Polynomial polynomial) {
    var text = new StringBuilder("(").append(polynomial.coefficient(0));
    for (int power = 1; power < polynomial.length(); power++) {
      BigInteger coefficient = polynomial.coefficient(power);
      if (coefficient.signum() != 0) {
        text.append(coefficient.signum() < 0 ? " - " : " + ")
            .append(monomial(coefficient.abs(), power));
      }
    }
    return text.append(')').toString();
  }

  private static String monomial(BigInteger coefficient, int power) {
    if (power == 0) {
      return coefficient.toString();
    }
    return (coefficient.equals(BigInteger.ONE) ? "" : coefficient)
        + (power == 1 ? "γ" : "γ^" + power);
  }
}
