package org.potentia.pair;

import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.potentia.internal.exact.Rationals;
import org.potentia.model.Mdp;
import org.potentia.model.MdpBuilder;
import org.potentia.testing.RationalSolution;

/** The method by its definition: policy iteration on dense matrices, one sample at a time. */
final class ExactPair {
  /** By state, H's action, A's action and next state. */
  private final double[][][][] transitions;

  private final int states;

  double[][] policyH;
  double[][] policyA;
  double[] powerH;
  double[] powerA;
  double[] baseline;
  boolean settled;

  ExactPair(double[][][][] transitions, double[][] seed, PairRecipe recipe, Play rewards) {
    this.transitions = transitions;
    this.states = transitions.length;
    IntToDoubleFunction rewardH = state -> rewards.reward(Agent.H, state);
    IntToDoubleFunction rewardA = state -> rewards.reward(Agent.A, state);
    policyA = seed;
    policyH = respond(Agent.H, rewardH, recipe.gamma(Agent.H));
    baseline = power(rewardH, recipe.gamma(Agent.H));
    for (int round = 0; round < recipe.rounds(); round++) {
      double[][] earlier = policyA;
      policyH = respond(Agent.H, rewardH, recipe.gamma(Agent.H));
      policyA = respond(Agent.A, rewardA, recipe.gamma(Agent.A));
      settled = Arrays.deepEquals(earlier, policyA);
    }
    powerH = power(rewardH, recipe.gamma(Agent.H));
    powerA = power(rewardA, recipe.gamma(Agent.A));
  }

  private double[] power(IntToDoubleFunction reward, double gamma) {
    double[][] chain = byState(state -> next(state, policyH[state], policyA[state]));
    double[] values = evaluate(chain, reward, gamma);
    return Arrays.stream(chain).mapToDouble(row -> dot(row, values)).toArray();
  }

  private double[][] respond(Agent agent, IntToDoubleFunction reward, double gamma) {
    double[][][] model = new double[states][][];
    Arrays.setAll(model, state -> choices(agent, state));
    double[][] chain = byState(state -> model[state][0]);
    double[] values;
    boolean improved;
    do {
      values = evaluate(chain, reward, gamma);
      improved = false;
      for (int state = 0; state < states; state++) {
        for (double[] choice : model[state]) {
          if (dot(choice, values) > dot(chain[state], values) + 1e-13) {
            chain[state] = choice;
            improved = true;
          }
        }
      }
    } while (improved);
    double[] optimal = values;
    double[][] policy = byState(state -> splitTies(model[state], optimal));
    boolean moderate = gamma > 0.1 && gamma < 0.95;
    return moderate || !hasRivals(model, policy) ? policy : inFractions(model, reward, gamma);
  }

  private static boolean hasRivals(double[][][] model, double[][] policy) {
    return IntStream.range(0, model.length)
        .anyMatch(
            s ->
                IntStream.range(0, model[s].length)
                        .filter(action -> policy[s][action] > 0)
                        .mapToObj(action -> Arrays.toString(model[s][action]))
                        .distinct()
                        .count()
                    > 1);
  }

  /** Near either limit, a gap can be too small for doubles. */
  private double[][] inFractions(double[][][] model, IntToDoubleFunction reward, double gamma) {
    MdpBuilder builder = Mdp.builder().numberedStates(states);
    for (int state = 0; state < states; state++) {
      for (int action = 0; action < model[state].length; action++) {
        int choice = builder.choice(state, "a" + action);
        for (int next = 0; next < states; next++) {
          builder.add(choice, next, model[state][action][next]);
        }
      }
    }
    Mdp mdp = builder.build();
    var exact =
        new RationalSolution(
            mdp, Rationals.of(Math.max(gamma, 1e-9)), s -> Rationals.of(reward.applyAsDouble(s)));
    return byState(
        state -> {
          double[] optimal =
              IntStream.range(mdp.firstChoice(state), mdp.endChoice(state))
                  .mapToDouble(choice -> exact.isOptimal(choice) ? 1 : 0)
                  .toArray();
          double count = Arrays.stream(optimal).sum();
          return Arrays.stream(optimal).map(each -> each / count).toArray();
        });
  }

  private static double[] splitTies(double[][] choices, double[] values) {
    double[] next = Arrays.stream(choices).mapToDouble(choice -> dot(choice, values)).toArray();
    double least = Arrays.stream(next).max().orElseThrow() - 1e-10;
    double tied = (double) Arrays.stream(next).filter(value -> value >= least).count();
    return Arrays.stream(next).map(value -> value >= least ? 1 / tied : 0).toArray();
  }

  private double[][] choices(Agent agent, int state) {
    int actions = agent == Agent.H ? transitions[state].length : transitions[state][0].length;
    double[][] choices = new double[actions][];
    for (int action = 0; action < actions; action++) {
      double[] sure = new double[actions];
      sure[action] = 1;
      choices[action] =
          agent == Agent.H ? next(state, sure, policyA[state]) : next(state, policyH[state], sure);
    }
    return choices;
  }

  private double[] next(int state, double[] sharesH, double[] sharesA) {
    double[] next = new double[states];
    for (int h = 0; h < sharesH.length; h++) {
      for (int a = 0; a < sharesA.length; a++) {
        for (int t = 0; t < states; t++) {
          next[t] += sharesH[h] * sharesA[a] * transitions[state][h][a][t];
        }
      }
    }
    return next;
  }

  /** Solves (I - γP) W = (1-γ) r. The matrix is diagonally dominant, so no pivoting is needed. */
  private double[] evaluate(double[][] chain, IntToDoubleFunction reward, double gamma) {
    double[][] system = new double[states][states + 1];
    for (int i = 0; i < states; i++) {
      for (int j = 0; j < states; j++) {
        system[i][j] = (i == j ? 1 : 0) - gamma * chain[i][j];
      }
      system[i][states] = (1 - gamma) * reward.applyAsDouble(i);
    }
    for (int pivot = 0; pivot < states; pivot++) {
      for (int i = 0; i < states; i++) {
        double factor = i == pivot ? 0 : system[i][pivot] / system[pivot][pivot];
        for (int j = pivot; j <= states; j++) {
          system[i][j] -= factor * system[pivot][j];
        }
      }
    }
    return IntStream.range(0, states).mapToDouble(i -> system[i][states] / system[i][i]).toArray();
  }

  private double[][] byState(IntFunction<double[]> row) {
    return IntStream.range(0, states).mapToObj(row).toArray(double[][]::new);
  }

  private static double dot(double[] x, double[] y) {
    double sum = 0;
    for (int i = 0; i < x.length; i++) {
      sum += x[i] * y[i];
    }
    return sum;
  }
}
