package org.potentia.internal.theory.vote;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.potentia.internal.exact.RationalVector;
import org.potentia.internal.exact.Rationals;
import org.potentia.internal.theory.option.DecisionProcess;
import org.potentia.theory.option.Options;
import org.potentia.theory.option.Outcome;

/**
 * Compares POWER at two nodes, or its expectation after two actions. Under one reward, a node's
 * POWER is the largest product with one of the vectors (1 - γ)/γ (f(γ) - f(0)), or their limits.
 */
public final class PowerComparison implements ExactComparison {
  private final Utilities.Vectors vectors;
  private final List<Term> terms = new ArrayList<>();
  private final long cost;

  /** One node's vectors, times its probability, and the sign of its side. */
  private record Term(int from, int to, int side) {}

  /** A node's options, and its signed weight in the difference. */
  private record Weighted(Options options, BigFraction weight) {}

  private PowerComparison(List<Weighted> nodes, BigFraction gamma) {
    List<RationalVector> all = new ArrayList<>();
    for (Weighted node : nodes) {
      int from = all.size();
      for (Outcome outcome : node.options.visitDistributions().contenders().members()) {
        all.add(powerVector(outcome, gamma).times(node.weight.abs()));
      }
      terms.add(new Term(from, all.size(), node.weight.signum()));
    }
    vectors = new Utilities.Vectors(all);
    cost = all.stream().mapToLong(RationalVector::size).sum();
  }

  public static PowerComparison ofStates(Options first, Options second, double gamma) {
    return new PowerComparison(
        List.of(new Weighted(first, BigFraction.ONE), new Weighted(second, BigFraction.of(-1))),
        Rationals.discount(gamma));
  }

  /** Which of two choices seeks more POWER. */
  public static PowerComparison ofChoices(
      DecisionProcess process, int first, int second, double gamma) {
    List<Weighted> nodes = new ArrayList<>();
    for (int side : new int[] {1, -1}) {
      RationalVector next = process.transitions(side > 0 ? first : second);
      for (int node : next.support()) {
        nodes.add(new Weighted(Options.at(process, node), next.get(node).multiply(side)));
      }
    }
    return new PowerComparison(nodes, Rationals.discount(gamma));
  }

  private static RationalVector powerVector(Outcome outcome, BigFraction gamma) {
    return outcome.vector(
        entry -> {
          if (gamma.isZero()) {
            return entry.taylorCoefficient(1);
          }
          if (gamma.equals(BigFraction.ONE)) {
            return entry.longRunAverage();
          }
          return entry
              .at(gamma)
              .subtract(entry.at(BigFraction.ZERO))
              .multiply(gamma.reciprocal().subtract(1));
        });
  }

  @Override
  public Result judge(Reward reward) {
    var utilities = new Utilities(vectors, reward);
    int[] best = new int[terms.size()];
    double first = 0;
    double second = 0;
    for (int i = 0; i < best.length; i++) {
      Term term = terms.get(i);
      int[] candidates = IntStream.range(term.from, term.to).toArray();
      utilities.keepExtreme(candidates, candidates.length, 1);
      best[i] = candidates[0];
      first += term.side > 0 ? utilities.rounded(best[i]) : 0;
      second += term.side < 0 ? utilities.rounded(best[i]) : 0;
    }
    // The sums' own rounding is at most as much again for each term.
    boolean clear =
        Utilities.isClear(first - second, utilities.error() * best.length * best.length);
    return new Result(
        first, second, clear ? (int) Math.signum(first - second) : exactSign(utilities, best));
  }

  private int exactSign(Utilities utilities, int[] best) {
    BigFraction difference = BigFraction.ZERO;
    for (int i = 0; i < best.length; i++) {
      difference = difference.add(utilities.exact(best[i]).multiply(terms.get(i).side));
    }
    return difference.signum();
  }

  @Override
  public boolean givesProbabilities() {
    return false;
  }

  @Override
  public long cost() {
    return cost;
  }
}
