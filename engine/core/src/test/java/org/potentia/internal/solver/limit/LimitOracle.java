package org.potentia.internal.solver.limit;

import static java.math.BigDecimal.ONE;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.potentia.model.Mdp;

/**
 * Evaluates every policy of a tiny model in 200 digits, at a discount within 1e-20 of a limit. The
 * first difference in any term of the series shows there, and no later term can outweigh it.
 */
public final class LimitOracle {
  private static final MathContext DIGITS = new MathContext(200);
  private static final BigDecimal NEAR = new BigDecimal("1e-20");
  private static final BigDecimal SAME_VALUE = new BigDecimal("1e-160");
  private static final BigDecimal SAME_GAIN = new BigDecimal("1e-14");

  private final Mdp mdp;
  private final List<int[]> policies = new ArrayList<>();
  private final List<BigDecimal[]> values = new ArrayList<>();
  private final BigDecimal[] best;

  LimitOracle(Mdp mdp, double[] rewards, int limit) {
    this.mdp = mdp;
    int[] policy = IntStream.range(0, rewards.length).map(mdp::firstChoice).toArray();
    do {
      policies.add(policy.clone());
      values.add(evaluate(mdp, policy, rewards, limit == 0 ? NEAR : ONE.subtract(NEAR), DIGITS));
    } while (advance(policy));
    best = values.getFirst().clone();
    for (BigDecimal[] value : values) {
      for (int state = 0; state < best.length; state++) {
        best[state] = best[state].max(value[state]);
      }
    }
  }

  double value(int state) {
    return best[state].doubleValue();
  }

  /** By choice, whether some policy that is optimal from every state takes it. */
  boolean[] optimalChoices(boolean average) {
    BigDecimal slack = average ? SAME_GAIN : SAME_VALUE;
    boolean[] optimal = new boolean[mdp.choiceCount()];
    for (int i = 0; i < policies.size(); i++) {
      BigDecimal[] value = values.get(i);
      if (IntStream.range(0, best.length)
          .allMatch(state -> best[state].subtract(value[state]).compareTo(slack) < 0)) {
        for (int choice : policies.get(i)) {
          optimal[choice] = true;
        }
      }
    }
    return optimal;
  }

  /**
   * By choice, whether it is optimal, for a model with too many policies to try. This is policy
   * iteration in 900 digits, within 1e-100 of γ = 1 or 1e-20 of γ = 0.
   */
  static boolean[] iterate(Mdp mdp, double[] rewards, int limit) {
    boolean[] optimal = new boolean[mdp.choiceCount()];
    iterate(mdp, rewards, limit, optimal);
    return optimal;
  }

  /** The optimal gains, by the same policy iteration. */
  public static double[] gains(Mdp mdp, double[] rewards) {
    BigDecimal[] values = iterate(mdp, rewards, 1, new boolean[mdp.choiceCount()]);
    return Stream.of(values).mapToDouble(BigDecimal::doubleValue).toArray();
  }

  private static BigDecimal[] iterate(Mdp mdp, double[] rewards, int limit, boolean[] optimal) {
    BigDecimal gamma = limit == 0 ? NEAR : ONE.subtract(NEAR.pow(5));
    BigDecimal same = new BigDecimal("1e-750");
    int[] policy = IntStream.range(0, rewards.length).map(mdp::firstChoice).toArray();
    while (true) {
      boolean changed = false;
      BigDecimal[] value = evaluate(mdp, policy, rewards, gamma, new MathContext(900));
      for (int state = 0; state < policy.length; state++) {
        for (int choice = mdp.firstChoice(state); choice < mdp.endChoice(state); choice++) {
          BigDecimal lead =
              drift(mdp, state, choice, value).subtract(drift(mdp, state, policy[state], value));
          optimal[choice] = lead.abs().compareTo(same) < 0;
          if (lead.compareTo(same) > 0) {
            policy[state] = choice;
            changed = true;
          }
        }
      }
      if (!changed) {
        return value;
      }
    }
  }

  private static BigDecimal drift(Mdp mdp, int state, int choice, BigDecimal[] value) {
    BigDecimal sum = BigDecimal.ZERO;
    for (int t = mdp.firstTransition(choice); t < mdp.endTransition(choice); t++) {
      BigDecimal rise = value[mdp.target(t)].subtract(value[state]);
      sum = sum.add(new BigDecimal(mdp.probability(t)).multiply(rise));
    }
    return sum;
  }

  private boolean advance(int[] policy) {
    for (int state = 0; state < policy.length; state++) {
      if (++policy[state] < mdp.endChoice(state)) {
        return true;
      }
      policy[state] = mdp.firstChoice(state);
    }
    return false;
  }

  /** Gauss-Jordan elimination on (I - γP | (1-γ)r), whose diagonal dominates. */
  private static BigDecimal[] evaluate(
      Mdp mdp, int[] policy, double[] rewards, BigDecimal gamma, MathContext digits) {
    int n = policy.length;
    var rows = new BigDecimal[n][n + 1];
    for (int i = 0; i < n; i++) {
      // Staying takes what the moves leave, so that the probabilities sum to exactly 1.
      BigDecimal leaving = ONE.subtract(gamma);
      for (int j = 0; j < n; j++) {
        double move = i == j ? 0 : mdp.probability(policy[i], j);
        rows[i][j] = gamma.multiply(new BigDecimal(-move));
        leaving = leaving.subtract(rows[i][j]);
      }
      rows[i][i] = leaving;
      rows[i][n] = ONE.subtract(gamma).multiply(new BigDecimal(rewards[i]));
    }
    for (int k = 0; k < n; k++) {
      for (int i = 0; i < n; i++) {
        if (i != k && rows[i][k].signum() != 0) {
          BigDecimal factor = rows[i][k].divide(rows[k][k], digits);
          for (int j = k + 1; j <= n; j++) {
            if (rows[k][j].signum() == 0) {
              continue;
            }
            rows[i][j] = rows[i][j].subtract(factor.multiply(rows[k][j]), digits);
          }
        }
      }
    }
    return IntStream.range(0, n)
        .mapToObj(i -> rows[i][n].divide(rows[i][i], digits))
        .toArray(BigDecimal[]::new);
  }
}
