package org.potentia.solver;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.potentia.internal.exact.Rationals;
import org.potentia.internal.solver.Batch;
import org.potentia.internal.solver.Plan;
import org.potentia.internal.solver.Problem;
import org.potentia.internal.solver.Structure;
import org.potentia.model.Mdp;
import org.potentia.solver.catalogue.Solvers;
import org.potentia.testing.ExactSolution;
import org.potentia.testing.RationalSolution;

/** Every solver, vector and scalar, against an exact oracle. CI repeats it at each vector width. */
@Tag("kernel")
class ErrorBoundTest {
  private static final int MODELS = 32;
  private static final int SAMPLES = 5;

  @ParameterizedTest
  @CsvSource({
    "1e-9, 1e-4",
    "1e-9, 1e-9",
    "0.05, 1e-4",
    "0.5, 3e-6",
    "0.9, 0.3",
    "0.9, 1e-9",
    "0.99, 1e-4",
    "0.999, 1e-4",
    "0.9999, 1e-4",
    "0.9999, 1e-9",
    "0.99999999, 1e-4"
  })
  void everySampleIsWithinTheBoundAndTheBoundWithinTheTolerance(double gamma, double tolerance) {
    var random = new SplittableRandom(Double.doubleToLongBits(gamma * tolerance));
    for (int round = 0; round < MODELS; round++) {
      var structure = new Structure(HardModels.draw(random, round));
      Mdp mdp = structure.mdp();
      double[][] rewards = rewards(random, mdp);
      List<ExactSolution> exact = solve(mdp, gamma, rewards);
      for (Solver solver : solvers()) {
        for (boolean vectors : new boolean[] {true, false}) {
          var problem = new Problem(structure, gamma, tolerance, vectors, false, false);
          if (solver.whyUnsupported(problem).isPresent()) {
            continue;
          }
          Batch batch = filled(solver.plan(problem), rewards);
          int lanes = batch.rewards().width();
          double bound = batch.solve(lanes);
          String what = solver.name() + " on model " + round + ", vectors " + vectors;
          assertTrue(bound <= tolerance, what);
          for (int lane = 0; lane < lanes; lane++) {
            for (int state = 0; state < mdp.stateCount(); state++) {
              double found = batch.power(structure.row(state), lane);
              assertEquals(exact.get(lane % SAMPLES).power(state), found, bound, what);
            }
          }
        }
      }
    }
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.01, 0.9, 0.999})
  void actionsAreRankedAsTheExactValuesRankThem(double gamma) {
    var random = new SplittableRandom(7);
    for (int round = 0; round < MODELS; round++) {
      var structure = new Structure(HardModels.draw(random, round));
      Mdp mdp = structure.mdp();
      double[][] rewards = rewards(random, mdp);
      List<RationalSolution> exact =
          Stream.of(rewards)
              .map(
                  each ->
                      new RationalSolution(mdp, Rationals.of(gamma), s -> Rationals.of(each[s])))
              .toList();
      for (Solver solver : solvers()) {
        var problem = new Problem(structure, gamma, 1e-4, round % 3 > 0, true, false);
        if (solver.whyUnsupported(problem).isEmpty()) {
          checkRanks(solver.plan(problem), rewards, exact, solver.name() + " on " + round);
        }
      }
    }
  }

  private static void checkRanks(
      Plan plan, double[][] rewards, List<RationalSolution> exact, String what) {
    Batch batch = filled(plan, rewards);
    double[][] byLane = new double[plan.width()][];
    Arrays.setAll(byLane, lane -> rewards[lane % SAMPLES]);
    long[] sure = new long[plan.problem().mdp().choiceCount()];
    long[] possible = sure.clone();
    batch.solve(plan.width());
    AwkwardModels.rank(batch, byLane, sure, possible);
    for (int lane = 0; lane < plan.width(); lane++) {
      for (int choice = 0; choice < sure.length; choice++) {
        long optimal = exact.get(lane % SAMPLES).isOptimal(choice) ? 1 : 0;
        assertEquals(optimal, sure[choice] >>> lane & 1, what);
        assertEquals(optimal, possible[choice] >>> lane & 1, what);
      }
    }
  }

  private static List<Solver> solvers() {
    List<Solver> solvers = new ArrayList<>(Solvers.variants());
    solvers.add(Solvers.AUTO);
    return solvers;
  }

  /** Some samples are continuous, and some full of ties. */
  private static double[][] rewards(RandomGenerator random, Mdp mdp) {
    double[][] rewards = new double[SAMPLES][];
    for (int sample = 0; sample < SAMPLES; sample++) {
      rewards[sample] =
          random.nextBoolean()
              ? random.doubles(mdp.stateCount()).toArray()
              : AwkwardModels.rewards(random, mdp.stateCount());
    }
    return rewards;
  }

  private static List<ExactSolution> solve(Mdp mdp, double gamma, double[][] rewards) {
    return List.of(rewards).stream().map(each -> new ExactSolution(mdp, gamma, each)).toList();
  }

  static Batch filled(Plan plan, double[][] rewards) {
    Batch batch = plan.newBatch();
    int[] stateOfRow = plan.problem().structure().stateOfRow();
    for (int lane = 0; lane < plan.width(); lane++) {
      for (int row = 0; row < stateOfRow.length; row++) {
        batch.rewards().set(row, lane, rewards[lane % rewards.length][stateOfRow[row]]);
      }
    }
    return batch;
  }
}
