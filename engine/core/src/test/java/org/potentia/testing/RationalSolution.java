package org.potentia.testing;

import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.potentia.internal.exact.RationalVector;
import org.potentia.internal.exact.Rationals;
import org.potentia.model.Mdp;

/** Textbook policy iteration in fractions, with dense Gauss-Jordan elimination. */
public final class RationalSolution {
  private final RationalVector[] moves;
  private final int[] policy;
  private final boolean[] optimal;
  private BigFraction[] values;

  public RationalSolution(Mdp mdp, BigFraction gamma, IntFunction<BigFraction> rewards) {
    moves =
        IntStream.range(0, mdp.choiceCount())
            .mapToObj(choice -> Rationals.transitions(mdp, choice))
            .toArray(RationalVector[]::new);
    policy = IntStream.range(0, mdp.stateCount()).map(mdp::firstChoice).toArray();
    optimal = new boolean[moves.length];
    for (boolean changed = true; changed; ) {
      changed = false;
      values = evaluate(gamma, rewards);
      for (int state = 0; state < policy.length; state++) {
        for (int choice = mdp.firstChoice(state); choice < mdp.endChoice(state); choice++) {
          int sign = next(choice).subtract(next(policy[state])).signum();
          optimal[choice] = sign == 0;
          if (sign > 0) {
            policy[state] = choice;
            changed = true;
          }
        }
      }
    }
  }

  public boolean isOptimal(int choice) {
    return optimal[choice];
  }

  /** The state's best expected next value. */
  public BigFraction best(int state) {
    return next(policy[state]);
  }

  private BigFraction next(int choice) {
    BigFraction sum = BigFraction.ZERO;
    for (int k = 0; k < moves[choice].size(); k++) {
      sum = sum.add(moves[choice].value(k).multiply(values[moves[choice].index(k)]));
    }
    return sum;
  }

  private BigFraction[] evaluate(BigFraction gamma, IntFunction<BigFraction> rewards) {
    int n = policy.length;
    var rows = new BigFraction[n][n + 1];
    for (int i = 0; i < n; i++) {
      for (int j = 0; j < n; j++) {
        rows[i][j] =
            BigFraction.of(i == j ? 1 : 0).subtract(gamma.multiply(moves[policy[i]].get(j)));
      }
      rows[i][n] = rewards.apply(i);
    }
    for (int k = 0; k < n; k++) {
      for (int i = 0; i < n; i++) {
        BigFraction factor = i == k ? BigFraction.ZERO : rows[i][k].divide(rows[k][k]);
        for (int j = k; j <= n && factor.signum() != 0; j++) {
          rows[i][j] = rows[i][j].subtract(factor.multiply(rows[k][j]));
        }
      }
    }
    return IntStream.range(0, n)
        .mapToObj(i -> rows[i][n].divide(rows[i][i]))
        .toArray(BigFraction[]::new);
  }
}
