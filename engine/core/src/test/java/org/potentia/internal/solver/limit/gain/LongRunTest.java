package org.potentia.internal.solver.limit.gain;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Named.named;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.potentia.Power;
import org.potentia.estimate.Settings;
import org.potentia.internal.generate.RandomMdps;
import org.potentia.internal.solver.Batch;
import org.potentia.internal.solver.Problem;
import org.potentia.internal.solver.Structure;
import org.potentia.internal.solver.limit.LimitOracle;
import org.potentia.internal.solver.policy.Greedy;
import org.potentia.internal.solver.policy.PolicyIteration;
import org.potentia.model.Grid;
import org.potentia.model.GridOptions;
import org.potentia.model.Mdp;
import org.potentia.model.MdpBuilder;
import org.potentia.model.Model;
import org.potentia.solver.AwkwardModels;
import org.potentia.solver.SampleSolver;
import org.potentia.solver.catalogue.Solvers;
import org.potentia.table.Table;

/** γ = 1 on models too large to try every policy, each of a shape that is hard for some step. */
class LongRunTest {
  private static final GridOptions SLIPPERY = GridOptions.DEFAULT.withSlip(0.2);

  /** The values at this discount are within about 1e-9 × the bias of the gains. */
  private static final double NEARBY = 1 - 1e-9;

  private static final double NEARBY_ERROR = 3e-6;

  private final SplittableRandom random = new SplittableRandom(7);

  static Stream<Named<Mdp>> shapes() {
    List<String> lake = List.of("SFFFFFFF", "FFFHFFFF", "FFFFFHFF", "FHHFFFHF", "FFFHFFFG");
    return Stream.of(
        named("basins", Model.of(Grid.open(20, 20, SLIPPERY)).mdp()),
        named("period 2", Model.of(Grid.open(8, 8, SLIPPERY.withStay(false))).mdp()),
        named("restless", Model.of(Grid.open(14, 14, GridOptions.DEFAULT.withStay(false))).mdp()),
        named("lake", Model.of(Grid.drawn(lake, SLIPPERY.withTerminal("HG"))).mdp()),
        named("rooms in a row", roomsInARow()),
        named("garnet", RandomMdps.garnet(400, 3, 4, 1)),
        named("directed cycles", RandomMdps.garnet(300, 2, 1, 1)),
        named("river", river(200)));
  }

  @ParameterizedTest
  @MethodSource("shapes")
  void agreesWithADiscountNearOne(Mdp mdp) {
    for (boolean ranked : List.of(false, true)) {
      Batch batch = batch(mdp, ranked);
      double[][] rewards = draw(batch);
      double bound = AwkwardModels.solve(batch, rewards);
      long[] sure = new long[mdp.choiceCount()];
      long[] possible = sure.clone();
      if (ranked) {
        AwkwardModels.rank(batch, rewards, sure, possible);
      }
      SampleSolver.Worker worker = new PolicyIteration().newWorker(mdp, NEARBY);
      double[] nearby = new double[mdp.stateCount()];
      for (int lane = 0; lane < rewards.length; lane++) {
        worker.solve(rewards[lane], 0, nearby);
        assertArrayEquals(nearby, gains(batch, lane), bound + NEARBY_ERROR);
        for (int state = 0; ranked && state < nearby.length; state++) {
          checkCalls(mdp, state, nearby, sure, 1L << lane);
        }
      }
    }
  }

  /** From either state, the agent can settle in the better one, by two actions of one name. */
  @Test
  void actionsOfOneNameStayApart() {
    MdpBuilder builder = Mdp.builder().numberedStates(2);
    for (int state = 0; state < 2; state++) {
      builder.add(builder.newChoice(state, "go"), state, 1);
      int leave = builder.newChoice(state, "go");
      builder.add(leave, 0, 0.5).add(leave, 1, 0.5);
    }
    Table table = Power.of(builder.build()).estimate(Settings.DEFAULT.withGamma(1));
    assertEquals(2.0 / 3, table.number(0, "power"), 0.005);
  }

  /** Moves that take from one step to a million, in models with several components and exits. */
  @Test
  void stiffModelsMeetTheirExactGains() {
    for (int trial = 0; trial < 40; trial++) {
      int states = random.nextInt(4, 13);
      MdpBuilder builder = Mdp.builder().numberedStates(states);
      for (int state = trial % 3; state < states; state++) {
        for (int action = random.nextInt(2); action >= 0; action--) {
          int choice = builder.choice(state, "a" + action);
          double rare = Math.pow(10, -random.nextInt(1, 7));
          builder.add(choice, random.nextInt(states), rare);
          builder.add(choice, Math.max(trial % 3, state ^ action) % states, 1 - rare);
        }
      }
      Mdp mdp = builder.build();
      double tolerance = trial % 2 == 0 ? 1e-4 : 1e-8;
      Batch batch = new LongRun().plan(new Problem(new Structure(mdp), 1, tolerance)).newBatch();
      double[][] rewards = draw(batch);
      double bound = AwkwardModels.solve(batch, rewards);
      assertTrue(bound <= tolerance, bound + " in trial " + trial);
      int lane = trial % rewards.length;
      assertArrayEquals(LimitOracle.gains(mdp, rewards[lane]), gains(batch, lane), bound);
    }
  }

  @Test
  void aPlateauIsProvenInFewSweeps() {
    Mdp mdp = wideLake();
    Batch batch = batch(mdp, false);
    double[][] rewards = draw(batch);
    double bound = AwkwardModels.solve(batch, rewards);
    assertTrue(bound <= 1e-4 && batch.sweeps() < 600, bound + " in sweeps: " + batch.sweeps());
    SampleSolver.Worker worker = new PolicyIteration().newWorker(mdp, 1 - 1e-11);
    double[] nearby = new double[mdp.stateCount()];
    for (int lane = 0; lane < rewards.length; lane++) {
      worker.solve(rewards[lane], 0, nearby);
      assertArrayEquals(nearby, gains(batch, lane), bound + NEARBY_ERROR);
    }
  }

  /** Some action is surely optimal, and none of those is visibly behind at the nearby discount. */
  private static void checkCalls(Mdp mdp, int state, double[] nearby, long[] sure, long lane) {
    double best = mdp.expectation(Greedy.choice(mdp, state, nearby), nearby);
    int optimal = 0;
    for (int choice = mdp.firstChoice(state); choice < mdp.endChoice(state); choice++) {
      if ((sure[choice] & lane) != 0) {
        optimal++;
        assertEquals(best, mdp.expectation(choice, nearby), 1e-13);
      }
    }
    assertTrue(optimal > 0, "undecided");
  }

  /** Far from the terminals, actions differ by risks that doubles cannot hold. */
  @Test
  void hiddenRisksAreDecidedOnHundredsOfStates() {
    var drawing = new ArrayList<>(Collections.nCopies(12, ".".repeat(60)));
    drawing.set(3, "T...T" + ".".repeat(55));
    Mdp mdp = Model.of(Grid.drawn(drawing, SLIPPERY.withTerminal("T"))).mdp();
    Batch batch = batch(mdp, true);
    double[][] rewards = draw(batch);
    AwkwardModels.solve(batch, rewards);
    long[] sure = new long[mdp.choiceCount()];
    long[] possible = sure.clone();
    AwkwardModels.rank(batch, rewards, sure, possible);
    for (int choice = 0; choice < sure.length; choice++) {
      assertEquals(0, (sure[choice] ^ possible[choice]) << -rewards.length, "choice " + choice);
    }
  }

  @Test
  void aFairWalkEndsAtEachSideByItsNearness() {
    int last = 600;
    MdpBuilder builder = Mdp.builder().numberedStates(last + 1);
    for (int state = 1; state < last; state++) {
      int choice = builder.choice(state, "bet");
      builder.add(choice, state - 1, 0.5).add(choice, state + 1, 0.5);
    }
    Batch batch = batch(builder.build(), false);
    double[][] rewards = draw(batch);
    rewards[0][last] = rewards[0][0] * 0.999;
    double bound = AwkwardModels.solve(batch, rewards);
    for (int lane = 0; lane < rewards.length; lane++) {
      double[] ends = rewards[lane];
      double[] exact = new double[last + 1];
      Arrays.setAll(exact, state -> ends[0] + (ends[last] - ends[0]) * state / last);
      assertArrayEquals(exact, gains(batch, lane), bound);
    }
  }

  /**
   * No cell is safe from the holes, but most can put off the fall, and so have much the same gain.
   */
  private static Mdp wideLake() {
    int side = 20;
    int[][] ways = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}};
    var holes = new SplittableRandom(2);
    MdpBuilder builder = Mdp.builder().numberedStates((long) side * side);
    for (int state = 0; state < side * side; state++) {
      for (int way = holes.nextInt(8) == 0 ? ways.length : 0; way < ways.length; way++) {
        int choice = builder.choice(state, "way " + way);
        for (int turn = 3; turn <= 5; turn++) {
          int[] step = ways[(way + turn) % ways.length];
          int row = Math.clamp(state / side + (long) step[0], 0, side - 1);
          int column = Math.clamp(state % side + (long) step[1], 0, side - 1);
          builder.add(choice, row * side + column, 1.0 / 3);
        }
      }
    }
    return builder.build();
  }

  /** Three very slippery rooms, each with a door to the next that cannot be taken back. */
  private static Mdp roomsInARow() {
    Mdp room = Model.of(Grid.open(3, 30, GridOptions.DEFAULT.withSlip(0.5))).mdp();
    int size = room.stateCount();
    MdpBuilder builder = Mdp.builder().numberedStates(3L * size);
    for (int state = 0; state < 3 * size; state++) {
      int first = state - state % size;
      for (int c = room.firstChoice(state % size); c < room.endChoice(state % size); c++) {
        int choice = builder.choice(state, room.actionName(c));
        for (int t = room.firstTransition(c); t < room.endTransition(c); t++) {
          builder.add(choice, first + room.target(t), room.probability(t));
        }
      }
      if (state == first && first < 2 * size) {
        builder.add(builder.choice(state, "door"), first + size, 1);
      }
    }
    return builder.build();
  }

  /** Swimming up is slow and drifting down is sure, so a poor policy strands the agent for ages. */
  private static Mdp river(int states) {
    MdpBuilder builder = Mdp.builder().numberedStates(states);
    for (int state = 0; state < states; state++) {
      int below = Math.max(0, state - 1);
      builder.add(builder.choice(state, "drift"), below, 1);
      int swim = builder.choice(state, "swim");
      builder.add(swim, Math.min(states - 1, state + 1), 0.35);
      builder.add(swim, state, 0.6).add(swim, below, 0.05);
    }
    return builder.build();
  }

  private static Batch batch(Mdp mdp, boolean ranked) {
    return Solvers.AUTO
        .plan(new Problem(new Structure(mdp), 1, 1e-4, true, ranked, false))
        .newBatch();
  }

  private double[][] draw(Batch batch) {
    double[][] rewards = new double[Math.min(8, batch.plan().width())][];
    Arrays.setAll(rewards, _ -> random.doubles(batch.values().rows()).toArray());
    return rewards;
  }

  private static double[] gains(Batch batch, int lane) {
    return batch.problem().structure().byState(batch.values(), lane);
  }
}
