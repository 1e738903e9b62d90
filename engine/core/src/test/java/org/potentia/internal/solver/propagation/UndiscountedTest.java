package org.potentia.internal.solver.propagation;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.potentia.internal.solver.Batch;
import org.potentia.internal.solver.Lookahead;
import org.potentia.internal.solver.Plan;
import org.potentia.internal.solver.Problem;
import org.potentia.internal.solver.Structure;
import org.potentia.internal.solver.limit.gain.LongRun;
import org.potentia.model.Mdp;
import org.potentia.solver.AwkwardModels;
import org.potentia.solver.HardModels;

/** Propagation at γ = 1, on one-way models with long cycles and many components. */
@Tag("kernel")
class UndiscountedTest {
  @ParameterizedTest
  @CsvSource({"true, 1e-4", "true, 1e-11", "false, 1e-11"})
  void gainsAreKarpsMaximumCycleMeans(boolean vectors, double tolerance) {
    var random = new SplittableRandom(1);
    for (int round = 0; round < 24; round++) {
      Mdp mdp = HardModels.oneWay(random, round % 2 == 0 ? 150 : 20, false);
      var structure = new Structure(mdp);
      Plan plan =
          new Propagation().plan(new Problem(structure, 1, tolerance, vectors, false, false));
      Batch used = plan.newBatch();
      Batch fresh = plan.newBatch();
      AwkwardModels.solve(used, rewards(random, plan));
      double[][] rewards = rewards(random, plan);
      double bound = AwkwardModels.solve(used, rewards);
      assertEquals(bound, AwkwardModels.solve(fresh, rewards));
      assertTrue(bound <= tolerance);
      for (int lane = 0; lane < rewards.length; lane++) {
        double[] gains = structure.byState(used.values(), lane);
        assertArrayEquals(structure.byState(fresh.values(), lane), gains);
        for (int state = lane % 50; state < gains.length; state += 50) {
          assertEquals(karp(mdp, rewards[lane], state), gains[state], bound + 1e-13);
        }
      }
    }
  }

  @Test
  void biasesSettleContinuousRewardsAndAgreeWithPolicyIteration() {
    var random = new SplittableRandom(2);
    for (int round = 0; round < 40; round++) {
      Mdp mdp = HardModels.oneWay(random, round % 2 == 0 ? 150 : 20, round % 3 == 0);
      var problem = new Problem(new Structure(mdp), 1, 1e-4, true, true, false);
      Batch batch = new Propagation().plan(problem).newBatch();
      Batch reference = new LongRun().plan(problem).newBatch();
      double[][] rewards = rewards(random, batch.plan());
      AwkwardModels.solve(batch, rewards);
      long[] sure = new long[mdp.choiceCount()];
      long[] possible = sure.clone();
      long open = Biases.of(batch).orElseThrow().mark(batch.valueBound(), possible);
      var lookahead = new Lookahead(problem.structure(), batch.values());
      open |= lookahead.settleAll(rewards.length, sure, possible);
      AwkwardModels.rank(batch, rewards, sure, possible);
      for (int lane = 0; lane < rewards.length; lane++) {
        assertTrue(lane % 2 == 1 || (open >>> lane & 1) == 0);
        long[] expected = sure.clone();
        AwkwardModels.solve(reference, new double[][] {rewards[lane]});
        AwkwardModels.rank(reference, new double[][] {rewards[lane]}, expected, sure.clone());
        assertArrayEquals(bits(expected, 0), bits(sure, lane));
        assertArrayEquals(bits(expected, 0), bits(possible, lane));
      }
    }
  }

  /** Even lanes get continuous rewards, and odd ones may be full of ties. */
  private static double[][] rewards(SplittableRandom random, Plan plan) {
    int states = plan.problem().mdp().stateCount();
    double[][] rewards = new double[plan.width()][];
    Arrays.setAll(
        rewards,
        lane ->
            lane % 2 == 0
                ? random.ints(states, 0, 1 << 30).mapToDouble(k -> k * 0x1p-30).toArray()
                : AwkwardModels.rewards(random, states));
    return rewards;
  }

  private static long[] bits(long[] marks, int lane) {
    return Arrays.stream(marks).map(mark -> mark >>> lane & 1).toArray();
  }

  /** The best mean of a cycle that the start can reach (Karp, 1978). */
  private static double karp(Mdp mdp, double[] rewards, int start) {
    int states = rewards.length;
    double[][] sums = new double[states + 1][states];
    Arrays.stream(sums).forEach(row -> Arrays.fill(row, -1e9));
    sums[0][start] = 0;
    for (int steps = 0; steps < states; steps++) {
      for (int state = 0; state < states; state++) {
        for (int choice = mdp.firstChoice(state); choice < mdp.endChoice(state); choice++) {
          int next = mdp.target(choice);
          sums[steps + 1][next] =
              Math.max(sums[steps + 1][next], sums[steps][state] + rewards[state]);
        }
      }
    }
    double best = 0;
    for (int state = 0; state < states; state++) {
      double least = sums[states][state] < 0 ? 0 : 1;
      for (int steps = 0; steps < states; steps++) {
        least = Math.min(least, (sums[states][state] - sums[steps][state]) / (states - steps));
      }
      best = Math.max(best, least);
    }
    return best;
  }
}
