package org.potentia.solver;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.potentia.internal.generate.RandomMdps;
import org.potentia.internal.lanes.LaneArray;
import org.potentia.internal.lanes.LaneType;
import org.potentia.internal.solver.Structure;
import org.potentia.internal.solver.evaluation.LongRunShares;
import org.potentia.internal.solver.evaluation.PolicyEvaluation;
import org.potentia.internal.solver.evaluation.StochasticPolicy;
import org.potentia.internal.solver.policy.Distribution;
import org.potentia.model.Mdp;

/** Policy evaluation in each kind of lane, against dense linear algebra. */
class PolicyEvaluationTest {
  private static final int FIRST_LANE = 3;

  @ParameterizedTest
  @CsvSource({
    "13, 1, 1, 0.9",
    "13, 3, 1, 0.5",
    "13, 3, 2, 0.99",
    "13, 4, 7, 0.9",
    "13, 2, 13, 0.01",
    "40, 2, 1, 0.99",
    "40, 3, 2, 0.9999",
    "70, 2, 4, 0.8"
  })
  void agreesWithDenseAlgebra(int states, int actions, int branching, double gamma) {
    for (int seed = 0; seed < 4; seed++) {
      Mdp mdp = RandomMdps.garnet(states, actions, branching, seed);
      for (LaneType type : LaneType.candidates(true)) {
        check(mdp, gamma, type, new Random(seed));
      }
      check(mdp, gamma, LaneType.SCALAR, new Random(seed));
    }
  }

  private static void check(Mdp mdp, double gamma, LaneType type, Random random) {
    var structure = new Structure(mdp);
    int states = mdp.stateCount();
    long[] masks = random.longs(mdp.choiceCount()).toArray();
    var rewards = new LaneArray(type, states, type.lanes());
    for (int state = 0; state < states; state++) {
      int first = mdp.firstChoice(state);
      masks[first] |= ~Arrays.stream(masks, first, mdp.endChoice(state)).reduce(0, (a, b) -> a | b);
    }
    for (int lane = 0; lane < type.lanes(); lane++) {
      for (int row = 0; row < states; row++) {
        rewards.set(row, lane, random.nextDouble());
      }
    }
    var policy = StochasticPolicy.blank(structure, type);
    policy.splitTies(mdp, masks, FIRST_LANE, 0);
    double tolerance = Math.max(1e-10, 1000 * type.roundoff() / (1 - gamma));
    var evaluation = new PolicyEvaluation(structure, type, gamma);
    double bound = evaluation.solve(policy, rewards, rewards, 0, tolerance);
    assertTrue(bound <= tolerance);

    for (int lane = 0; lane < type.lanes(); lane++) {
      double[][] p = transitions(mdp, masks, FIRST_LANE + lane);
      double[][] visits = occupancies(p, gamma);
      double[] r = byState(structure, rewards, lane);
      double[] values = byState(structure, evaluation.values(), lane);
      assertArrayEquals(
          Arrays.stream(visits).mapToDouble(row -> dot(row, r)).toArray(), values, bound + 1e-13);
    }
  }

  /** Every fifth state is made absorbing in odd seeds, so that play has several ends. */
  @ParameterizedTest
  @CsvSource({"13, 1, 1", "13, 2, 1", "40, 2, 1", "40, 3, 2"})
  void longRunSharesAgreeWithDenseAlgebra(int states, int actions, int branching) {
    for (int seed = 0; seed < 6; seed++) {
      Mdp mdp = RandomMdps.garnet(states, actions, branching, seed);
      boolean stopping = seed % 2 == 1;
      IntPredicate stops = state -> stopping && state % 5 == 4;
      for (LaneType type : List.of(LaneType.candidates(true).getLast(), LaneType.SCALAR)) {
        checkLongRun(mdp, stops, type, new Random(seed));
      }
    }
  }

  private static void checkLongRun(Mdp mdp, IntPredicate stops, LaneType type, Random random) {
    var structure = new Structure(mdp);
    int states = mdp.stateCount();
    var policy = StochasticPolicy.blank(structure, type);
    double[][][] chains = new double[type.lanes()][states][states];
    for (int lane = 0; lane < type.lanes(); lane++) {
      double[] shares = random.doubles(mdp.choiceCount(), 0.01, 1).toArray();
      for (int state = 0; state < states; state++) {
        double sum = Arrays.stream(shares, mdp.firstChoice(state), mdp.endChoice(state)).sum();
        for (int choice = mdp.firstChoice(state); choice < mdp.endChoice(state); choice++) {
          shares[choice] /= sum;
          for (int next = 0; next < states; next++) {
            chains[lane][state][stops.test(state) ? state : next] +=
                shares[choice] * mdp.probability(choice, next);
          }
        }
      }
      policy.setLane(mdp, lane, shares);
    }
    var solver =
        new LongRunShares(structure, type, Distribution.even(0, 4, 7), stops, state -> state, 1);
    solver.follow(policy);

    for (int lane = 0; lane < type.lanes(); lane++) {
      var out = new Distribution();
      assertTrue(solver.addTo(out, lane, 0x1p-50));
      assertTrue(out.error() < 1e-9);
      double[] found = new double[states];
      for (int entry = 0; entry < out.size(); entry++) {
        found[out.state(entry)] += out.mass(entry);
      }
      double[][] limit = limit(chains[lane]);
      double[] expected = new double[states];
      Arrays.setAll(expected, s -> (limit[0][s] + limit[4][s] + limit[7][s]) / 3);
      assertArrayEquals(expected, found, out.error() + 1e-13);
    }
  }

  /** A high power of (I + P) / 2, by squaring. */
  private static double[][] limit(double[][] p) {
    double[][] power = p;
    for (int state = 0; state < p.length; state++) {
      power[state][state] += 1;
    }
    for (int squaring = 0; squaring < 40; squaring++) {
      double[][] square = new double[p.length][p.length];
      for (int i = 0; i < p.length; i++) {
        double[] row = square[i];
        for (int k = 0; k < p.length; k++) {
          for (int j = 0; j < p.length; j++) {
            row[j] += power[i][k] * power[k][j];
          }
        }
        double sum = Arrays.stream(row).sum();
        Arrays.setAll(row, j -> row[j] / sum);
      }
      power = square;
    }
    return power;
  }

  private static double[][] transitions(Mdp mdp, long[] masks, int lane) {
    int states = mdp.stateCount();
    double[][] p = new double[states][states];
    for (int state = 0; state < states; state++) {
      int[] taken =
          IntStream.range(mdp.firstChoice(state), mdp.endChoice(state))
              .filter(choice -> (masks[choice] >>> lane & 1) == 1)
              .toArray();
      for (int choice : taken) {
        for (int next = 0; next < states; next++) {
          p[state][next] += mdp.probability(choice, next) / taken.length;
        }
      }
    }
    return p;
  }

  /** (1-γ)(I - γP)⁻¹ by Gauss-Jordan. The diagonal dominates, so it needs no pivoting. */
  private static double[][] occupancies(double[][] p, double gamma) {
    int states = p.length;
    double[][] m = new double[states][2 * states];
    for (int i = 0; i < states; i++) {
      for (int j = 0; j < states; j++) {
        m[i][j] = (i == j ? 1 : 0) - gamma * p[i][j];
      }
      m[i][states + i] = 1 - gamma;
    }
    for (int k = 0; k < states; k++) {
      double pivot = m[k][k];
      double[] unit = Arrays.stream(m[k]).map(x -> x / pivot).toArray();
      for (double[] row : m) {
        double factor = row[k];
        Arrays.setAll(row, j -> row[j] - factor * unit[j]);
      }
      m[k] = unit;
    }
    return Arrays.stream(m)
        .map(row -> Arrays.copyOfRange(row, states, 2 * states))
        .toArray(double[][]::new);
  }

  private static double dot(double[] a, double[] b) {
    return IntStream.range(0, a.length).mapToDouble(i -> a[i] * b[i]).sum();
  }

  private static double[] byState(Structure structure, LaneArray array, int lane) {
    return IntStream.range(0, array.rows())
        .mapToDouble(s -> array.get(structure.row(s), lane))
        .toArray();
  }
}
