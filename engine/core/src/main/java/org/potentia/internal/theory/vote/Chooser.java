package org.potentia.internal.theory.vote;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.potentia.internal.theory.vote.ExactComparison.Result;

/** A decision rule, made ready for one menu. Those whose chances are fractions are made here. */
public interface Chooser {
  /** The chance of choosing from each side. */
  Result choose(Ranking.Order order, Sides sides);

  static Chooser extreme(int direction) {
    return (order, sides) -> {
      int[] extreme = order.extreme(direction);
      int first = Integer.signum(Sides.count(sides.first(), extreme));
      int second = Integer.signum(Sides.count(sides.second(), extreme));
      return new Result(first, second, first - second);
    };
  }

  static Chooser shareOfBest() {
    return (order, sides) -> evenlyAmong(order.extreme(1), sides);
  }

  static Chooser satisficer(BigFraction threshold) {
    double rounded = threshold.doubleValue();
    return (order, sides) -> {
      Utilities utilities = order.utilities(0);
      IntPredicate suffices =
          member -> {
            double margin = utilities.rounded(member) - rounded;
            return Utilities.isClear(margin, utilities.error() + Math.ulp(rounded))
                ? margin > 0
                : utilities.exact(member).compareTo(threshold) >= 0;
          };
      return evenlyAmong(IntStream.range(0, utilities.size()).filter(suffices).toArray(), sides);
    };
  }

  /** The best of the draws is in the top j unless all of them miss it. */
  static Chooser bestOf(int draws, int size) {
    BigInteger all = BigInteger.valueOf(size).pow(draws);
    return byRank(size, top -> all.subtract(BigInteger.valueOf(size - top).pow(draws)));
  }

  static Chooser quantilizer(BigFraction fraction, int size) {
    BigInteger kept = fraction.getNumerator().abs().multiply(BigInteger.valueOf(size));
    return byRank(
        size, top -> fraction.getDenominator().abs().multiply(BigInteger.valueOf(top)).min(kept));
  }

  private static Result evenlyAmong(int[] members, Sides sides) {
    int first = Sides.count(sides.first(), members);
    int second = Sides.count(sides.second(), members);
    double size = Math.max(1, members.length);
    return new Result(first / size, second / size, Integer.compare(first, second));
  }

  /**
   * A rule that sees only ranks. Tied members share the weight of the ranks that they span.
   *
   * @param weightOfTop in proportion to the chance of picking one of the top j
   */
  private static Chooser byRank(int size, IntFunction<BigInteger> weightOfTop) {
    BigInteger[] weight =
        IntStream.rangeClosed(0, size).mapToObj(weightOfTop).toArray(BigInteger[]::new);
    double[] chance =
        Arrays.stream(weight)
            .mapToDouble(top -> BigFraction.of(top, weight[size]).doubleValue())
            .toArray();
    return (order, sides) -> {
      double first = 0;
      double second = 0;
      BigFraction lead = BigFraction.ZERO;
      int from = 0;
      for (int[] tier : order.tiers()) {
        int to = from + tier.length;
        int inFirst = Sides.count(sides.first(), tier);
        int inSecond = Sides.count(sides.second(), tier);
        first += (chance[to] - chance[from]) * inFirst / tier.length;
        second += (chance[to] - chance[from]) * inSecond / tier.length;
        if (inFirst != inSecond) {
          lead =
              lead.add(
                  BigFraction.of(inFirst - inSecond, tier.length)
                      .multiply(weight[to].subtract(weight[from])));
        }
        from = to;
      }
      return new Result(first, second, lead.signum());
    };
  }
}
