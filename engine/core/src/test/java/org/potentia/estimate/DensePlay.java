package org.potentia.estimate;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.potentia.internal.exact.RationalVector;
import org.potentia.internal.exact.Rationals;
import org.potentia.model.Mdp;
import org.potentia.solver.PolicyGenerator;
import org.potentia.testing.ExactSolution;
import org.potentia.testing.RationalSolution;

/** One sample's play by dense matrices, with ties decided in fractions. */
final class DensePlay {
  /** So near a limit that small models rank their actions as at the limit. */
  private static final BigFraction NEAR = BigFraction.of(1, 1_000_000_000_000L);

  final double[] choices;
  private final int states;
  private final double[][] moves;

  DensePlay(Mdp mdp, double gamma, double[] rewards, PolicyGenerator agent) {
    states = mdp.stateCount();
    choices = weights(mdp, gamma, rewards, agent);
    moves = new double[states][states];
    double epsilon = agent instanceof PolicyGenerator.EpsilonGreedy greedy ? greedy.epsilon() : 0;
    for (int state = 0; state < states; state++) {
      int first = mdp.firstChoice(state);
      int end = mdp.endChoice(state);
      double total = Arrays.stream(choices, first, end).sum();
      for (int choice = first; choice < end; choice++) {
        choices[choice] = (1 - epsilon) * choices[choice] / total + epsilon / (end - first);
        for (int next = 0; next < states; next++) {
          moves[state][next] += choices[choice] * mdp.probability(choice, next);
        }
      }
    }
  }

  private static double[] weights(Mdp mdp, double gamma, double[] rewards, PolicyGenerator agent) {
    BigFraction discount =
        gamma == 0 ? NEAR : gamma == 1 ? BigFraction.ONE.subtract(NEAR) : Rationals.of(gamma);
    double[] weights = new double[mdp.choiceCount()];
    switch (agent) {
      case PolicyGenerator.Boltzmann soft -> {
        var exact = new ExactSolution(mdp, gamma, rewards);
        Arrays.setAll(
            weights, c -> Math.exp(gamma * exact.nextValue(c) / (1 - gamma) / soft.temperature()));
      }
      case PolicyGenerator.FiniteHorizon finite ->
          plan(mdp, discount, rewards, finite.horizon(), weights);
      case PolicyGenerator.Custom custom ->
          custom.choose(mdp, gamma, rewards, new double[0], weights);
      default -> {
        var exact = new RationalSolution(mdp, discount, state -> Rationals.of(rewards[state]));
        Arrays.setAll(weights, choice -> exact.isOptimal(choice) ? 1 : 0);
      }
    }
    return weights;
  }

  private static void plan(
      Mdp mdp, BigFraction gamma, double[] rewards, int horizon, double[] best) {
    BigFraction[] values =
        Arrays.stream(rewards).mapToObj(Rationals::of).toArray(BigFraction[]::new);
    for (int step = 0; step < horizon; step++) {
      BigFraction[] later = values.clone();
      for (int state = 0; state < values.length; state++) {
        List<BigFraction> next = new ArrayList<>();
        for (int choice = mdp.firstChoice(state); choice < mdp.endChoice(state); choice++) {
          RationalVector row = Rationals.transitions(mdp, choice);
          next.add(
              IntStream.range(0, row.size())
                  .mapToObj(k -> row.value(k).multiply(later[row.index(k)]))
                  .reduce(BigFraction.ZERO, BigFraction::add));
        }
        BigFraction top =
            next.stream().reduce((a, b) -> a.subtract(b).signum() < 0 ? b : a).orElseThrow();
        for (int action = 0; action < next.size(); action++) {
          best[mdp.firstChoice(state) + action] =
              next.get(action).subtract(top).signum() == 0 ? 1 : 0;
        }
        values[state] = Rationals.of(rewards[state]).add(gamma.multiply(top));
      }
    }
  }

  /** By start and state: (1-γ)(I - γP)⁻¹, or its limit. */
  double[][] occupancy(double gamma) {
    if (gamma == 1) {
      return limit(moves);
    }
    // The sum of (γP)^t is the product of all I + (γP)^(2^k).
    double[][] sum = mix(moves, 0, 1 - gamma);
    double[][] power = mix(moves, gamma, 0);
    for (int k = 0; k < 30; k++, power = times(power, power)) {
      sum = times(sum, mix(power, 1, 1));
    }
    return sum;
  }

  /** By state, the POWER of the policy. */
  double[] power(double gamma, double[] rewards) {
    return Arrays.stream(times(moves, occupancy(gamma)))
        .mapToDouble(row -> IntStream.range(0, states).mapToDouble(s -> row[s] * rewards[s]).sum())
        .toArray();
  }

  /** By start, where play that stops in the event is after some steps, or with -1 in the end. */
  double[][] stopped(int[] event, int steps) {
    double[][] stopping = moves.clone();
    double[][] after = mix(moves, 0, 1);
    for (int state : event) {
      stopping[state] = after[state];
    }
    for (int step = 0; step < steps; step++) {
      after = times(after, stopping);
    }
    return steps < 0 ? limit(stopping) : after;
  }

  /** By squaring the lazy chain, whose rows are kept to a sum of 1. */
  private double[][] limit(double[][] chain) {
    double[][] power = mix(chain, 0.5, 0.5);
    for (int k = 0; k < 100; k++) {
      power = times(power, power);
      for (double[] row : power) {
        double sum = Arrays.stream(row).sum();
        Arrays.setAll(row, j -> row[j] / sum);
      }
    }
    return power;
  }

  /** A multiple of the matrix plus one of the identity. */
  private double[][] mix(double[][] matrix, double weight, double diagonal) {
    double[][] mixed = new double[states][states];
    for (int i = 0; i < states; i++) {
      for (int j = 0; j < states; j++) {
        mixed[i][j] = weight * matrix[i][j] + (i == j ? diagonal : 0);
      }
    }
    return mixed;
  }

  private double[][] times(double[][] a, double[][] b) {
    double[][] product = new double[states][states];
    for (int i = 0; i < states; i++) {
      for (int k = 0; k < states; k++) {
        for (int j = 0; j < states && a[i][k] > 1e-150; j++) {
          product[i][j] += a[i][k] * b[k][j];
        }
      }
    }
    return product;
  }
}
