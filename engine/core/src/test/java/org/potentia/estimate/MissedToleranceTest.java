package org.potentia.estimate;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.potentia.Power;
import org.potentia.internal.lanes.LaneType;
import org.potentia.internal.solver.Batch;
import org.potentia.internal.solver.Plan;
import org.potentia.internal.solver.Problem;
import org.potentia.reward.Rewards;
import org.potentia.solver.Solver;
import org.potentia.table.Table;
import org.potentia.testing.TinyModels;

/** A sample that misses the tolerance widens the bound, and does not end the run. */
class MissedToleranceTest {
  /** Gives the value 0 in a model of one state, and admits to an error if its reward is 1. */
  private record Fallible(double error) implements Solver {
    @Override
    public String name() {
      return "fallible";
    }

    @Override
    public Optional<String> whyUnsupported(Problem problem) {
      return Optional.empty();
    }

    @Override
    public Plan plan(Problem problem) {
      return new Plan(
          name(),
          problem,
          LaneType.SCALAR,
          8,
          plan ->
              new Batch(plan) {
                @Override
                public double findValues(int lanes, double tolerance) {
                  return IntStream.range(0, lanes)
                      .mapToDouble(this::valueBound)
                      .reduce(0, Math::max);
                }

                @Override
                protected double valueBound(int lane) {
                  return rewards.get(0, lane) == 1 ? error : 0;
                }
              });
    }
  }

  private static Table estimate(double gamma, double error) {
    Settings settings = Settings.DEFAULT.withRewards(Rewards.bernoulli(0.01)).withGamma(gamma);
    return Power.of(TinyModels.one()).estimate(settings.withSolver(new Fallible(error)));
  }

  @Test
  void byItsShareAtGammaOne() {
    Table table = estimate(1, 1);
    assertEquals(0.01, table.number(0, "error_bound"), 5e-4);
    assertTrue(table.number(0, "power_high") >= table.number(0, "error_bound"));
  }

  @Test
  void inFullBelowIt() {
    assertEquals(2, estimate(0.5, 1).number(0, "error_bound"), 1e-9);
  }

  @Test
  void aBoundOfNanIsNoBound() {
    assertThrows(ArithmeticException.class, () -> estimate(1, Double.NaN));
  }
}
