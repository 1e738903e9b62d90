package org.potentia.solver;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.potentia.internal.generate.RandomMdps;
import org.potentia.internal.lanes.LaneArray;
import org.potentia.internal.lanes.LaneType;
import org.potentia.internal.solver.Structure;
import org.potentia.internal.solver.evaluation.PolicyEvaluation;
import org.potentia.internal.solver.evaluation.StochasticPolicy;
import org.potentia.model.Mdp;

/** Policy evaluation in each kind of lane, against dense linear algebra. */
class PolicyEvaluationTest {
  private static final int STATES = 13;
  private static final int FIRST_LANE = 3;

  @ParameterizedTest
  @CsvSource({"1, 1, 0.9", "3, 1, 0.5", "3, 2, 0.99", "4, 7, 0.9", "2, 13, 0.01"})
  void agreesWithDenseAlgebra(int actions, int branching, double gamma) {
    for (int seed = 0; seed < 4; seed++) {
      Mdp mdp = RandomMdps.garnet(STATES, actions, branching, seed);
      for (LaneType type : LaneType.candidates(true)) {
        check(mdp, gamma, type, new Random(seed));
      }
      check(mdp, gamma, LaneType.SCALAR, new Random(seed));
    }
  }

  private static void check(Mdp mdp, double gamma, LaneType type, Random random) {
    var structure = new Structure(mdp);
    long[] masks = random.longs(mdp.choiceCount()).toArray();
    var rewards = new LaneArray(type, STATES, type.lanes());
    for (int state = 0; state < STATES; state++) {
      int first = mdp.firstChoice(state);
      masks[first] |= ~Arrays.stream(masks, first, mdp.endChoice(state)).reduce(0, (a, b) -> a | b);
    }
    for (int lane = 0; lane < type.lanes(); lane++) {
      for (int row = 0; row < STATES; row++) {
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

  private static double[][] transitions(Mdp mdp, long[] masks, int lane) {
    double[][] p = new double[STATES][STATES];
    for (int state = 0; state < STATES; state++) {
      int[] taken =
          IntStream.range(mdp.firstChoice(state), mdp.endChoice(state))
              .filter(choice -> (masks[choice] >>> lane & 1) == 1)
              .toArray();
      for (int choice : taken) {
        for (int next = 0; next < STATES; next++) {
          p[state][next] += mdp.probability(choice, next) / taken.length;
        }
      }
    }
    return p;
  }

  /** (1-γ)(I - γP)⁻¹ by Gauss-Jordan. The diagonal dominates, so it needs no pivoting. */
  private static double[][] occupancies(double[][] p, double gamma) {
    double[][] m = new double[STATES][2 * STATES];
    for (int i = 0; i < STATES; i++) {
      for (int j = 0; j < STATES; j++) {
        m[i][j] = (i == j ? 1 : 0) - gamma * p[i][j];
      }
      m[i][STATES + i] = 1 - gamma;
    }
    for (int k = 0; k < STATES; k++) {
      double pivot = m[k][k];
      double[] unit = Arrays.stream(m[k]).map(x -> x / pivot).toArray();
      for (double[] row : m) {
        double factor = row[k];
        Arrays.setAll(row, j -> row[j] - factor * unit[j]);
      }
      m[k] = unit;
    }
    return Arrays.stream(m)
        .map(row -> Arrays.copyOfRange(row, STATES, 2 * STATES))
        .toArray(double[][]::new);
  }

  private static double dot(double[] a, double[] b) {
    return IntStream.range(0, STATES).mapToDouble(i -> a[i] * b[i]).sum();
  }

  private static double[] byState(Structure structure, LaneArray array, int lane) {
    return IntStream.range(0, STATES).mapToDouble(s -> array.get(structure.row(s), lane)).toArray();
  }
}
