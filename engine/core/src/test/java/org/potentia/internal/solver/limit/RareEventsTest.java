package org.potentia.internal.solver.limit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.potentia.Power;
import org.potentia.estimate.Settings;
import org.potentia.internal.solver.Batch;
import org.potentia.internal.solver.Problem;
import org.potentia.internal.solver.Structure;
import org.potentia.internal.solver.limit.gain.LongRun;
import org.potentia.model.Mdp;
import org.potentia.model.MdpBuilder;
import org.potentia.solver.AwkwardModels;
import org.potentia.table.Table;

/** γ = 1 where the long run turns on events too rare for doubles. */
class RareEventsTest {
  private static final double TOLERANCE = 1e-4;

  private final SplittableRandom random = new SplittableRandom(11);

  /** A walk on a line. Each state's actions are given by their chances of going up. */
  private static Mdp walk(int states, IntFunction<double[]> ups) {
    MdpBuilder builder = Mdp.builder().numberedStates(states);
    for (int state = 0; state < states; state++) {
      for (double up : ups.apply(state)) {
        builder
            .add(builder.choice(state, "up " + up), Math.min(states - 1, state + 1), up)
            .add(builder.choice(state, "up " + up), Math.max(0, state - 1), 1 - up);
      }
    }
    return builder.build();
  }

  /**
   * The best gain of a walk, by bisection. By detailed balance a policy beats g if Σ π(s) (r(s) -
   * g) is positive, and that sum can be maximised from the last state back.
   */
  private static double bestGain(IntFunction<double[]> ups, double[] rewards) {
    double low = 0;
    double high = 1;
    while (high - low > 1e-12) {
      double gain = (low + high) / 2;
      // The sum over the later states, for each unit of flow into them.
      double later = 0;
      for (int state = rewards.length - 1; state >= 0; state--) {
        double best = Double.NEGATIVE_INFINITY;
        for (double up : ups.apply(state)) {
          best = Math.max(best, (rewards[state] - gain + up * later) / (state > 0 ? 1 - up : 1));
        }
        later = best;
      }
      low = later > 0 ? gain : low;
      high = later > 0 ? high : gain;
    }
    return low;
  }

  private static Batch batch(Mdp mdp) {
    return new LongRun().plan(new Problem(new Structure(mdp), 1, TOLERANCE)).newBatch();
  }

  private Batch assertSolves(int states, IntFunction<double[]> ups, int batches) {
    Batch batch = batch(walk(states, ups));
    double[][] rewards = new double[batch.plan().width()][];
    for (int round = 0; round < batches; round++) {
      Arrays.setAll(rewards, _ -> random.doubles(states).toArray());
      double bound = AwkwardModels.solve(batch, rewards);
      assertTrue(bound <= TOLERANCE, "" + bound);
      for (int lane = 0; lane < rewards.length; lane++) {
        assertEquals(bestGain(ups, rewards[lane]), batch.values().get(0, lane), bound + 1e-11);
      }
    }
    return batch;
  }

  @Test
  void aChainWithTwoWells() {
    IntFunction<double[]> ups = state -> new double[] {0.5 + 0.3 * Math.signum(state - 20)};
    assertSolves(41, ups, 4);
    Table table = Power.of(walk(41, ups)).estimate(Settings.DEFAULT.withGamma(1).withSamples(2000));
    assertEquals(0.5, table.number(0, "power"), 0.01);
  }

  @Test
  void twoWellsWithAChoiceAtEveryState() {
    assertSolves(121, s -> s < 60 ? new double[] {0.2, 0.25} : new double[] {0.75, 0.8}, 2);
  }

  @Test
  void aQueueThatCanBeServedSlowlyOrFast() {
    assertSolves(260, _ -> new double[] {0.6, 1.0 / 3}, 12);
  }

  /** Sweeps alone would take tens of thousands to cross it. */
  @Test
  void aLongQueueTakesFewSweeps() {
    Batch batch = assertSolves(2000, _ -> new double[] {0.45, 0.55}, 1);
    assertTrue(batch.sweeps() < 4000, "sweeps: " + batch.sweeps());
  }

  @Test
  void seventyHeadsInARowComeInTheEnd() {
    int flips = 70;
    MdpBuilder builder = Mdp.builder().numberedStates(flips + 2);
    for (int state = 0; state < flips; state++) {
      int choice = builder.choice(state, "flip");
      builder.add(choice, state + 1, 0.5).add(choice, 0, 0.5);
    }
    Batch batch = batch(builder.add(builder.choice(0, "quit"), flips + 1, 1).build());
    double[][] rewards = new double[batch.plan().width()][];
    Arrays.setAll(rewards, _ -> random.doubles(flips + 2).toArray());
    double bound = AwkwardModels.solve(batch, rewards);
    assertTrue(bound <= TOLERANCE, "" + bound);
    for (int lane = 0; lane < rewards.length; lane++) {
      double best = Math.max(rewards[lane][flips], rewards[lane][flips + 1]);
      assertEquals(best, batch.values().get(batch.problem().structure().row(0), lane), bound);
    }
  }

  /** The way from either end to the middle has probability 1e-40000. */
  @Test
  void aSampleBeyondAllPrecisionWidensTheBound() {
    int states = 401;
    MdpBuilder builder = Mdp.builder().numberedStates(states);
    for (int state = 0; state < states; state++) {
      double up = state < 200 ? 1e-200 : state > 200 ? 1 : 0.5;
      double down = state > 200 ? 1e-200 : state < 200 ? 1 : 0.5;
      int choice = builder.choice(state, "go");
      builder
          .add(choice, Math.min(states - 1, state + 1), up)
          .add(choice, Math.max(0, state - 1), down);
    }
    Batch batch = batch(builder.build());
    double[] rewards = new double[states];
    rewards[0] = 1;
    double bound = AwkwardModels.solve(batch, new double[][] {rewards, new double[states]});
    assertEquals(0.5, batch.values().get(0, 0), bound);
    assertTrue(batch.bound(0) > TOLERANCE && batch.bound(1) <= TOLERANCE);
  }
}
