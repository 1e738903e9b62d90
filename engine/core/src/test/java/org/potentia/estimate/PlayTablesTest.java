package org.potentia.estimate;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.potentia.testing.Faults.assertRefused;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.DoubleBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.commons.rng.core.source64.SplitMix64;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.potentia.Power;
import org.potentia.internal.solver.Structure;
import org.potentia.internal.solver.agent.Trajectories;
import org.potentia.internal.solver.policy.Distribution;
import org.potentia.internal.solver.policy.Policy;
import org.potentia.model.Grid;
import org.potentia.model.GridOptions;
import org.potentia.model.Mdp;
import org.potentia.model.MdpBuilder;
import org.potentia.model.Model;
import org.potentia.model.Pomdp;
import org.potentia.model.PomdpBuilder;
import org.potentia.reward.Rewards;
import org.potentia.solver.PolicyGenerator;
import org.potentia.table.Table;
import org.potentia.testing.Folders;

/** Visits, events and agents on drawn rewards, where play may be simulated. */
class PlayTablesTest {
  /** Under each_state nothing is drawn or simulated, so it gives the truth for one_state. */
  @ParameterizedTest
  @CsvSource({"epsilon(0.3), 0.9, 6", "boltzmann(0.5), 0.5, ", "epsilon(0.5), 1, "})
  void intervalsCoverTheTruthOverSeeds(String agent, double gamma, Integer within) {
    Power lake = Power.of(lake()).withThreads(1);
    Settings events =
        Settings.DEFAULT
            .withGamma(gamma)
            .withAgent(PolicyGenerator.parse(agent))
            .withTable(Settings.Rows.EVENTS)
            .withEvent("hole", "(1, 3)")
            .withEvent("near", "(0, 1)|(5, 0)");
    events = within == null ? events : events.withWithin(within);
    Table truth = lake.estimate(events.withRewards(Rewards.eachState()));
    assertEquals(truth.number(0, "reach_low"), truth.number(0, "reach_high"), 2e-4);
    int seeds = 100;
    for (int row = 0; row < 2; row++) {
      assertEquals(0, truth.number(row, "reach_se"));
    }
    Settings drawn = events.withRewards(Rewards.oneState()).withSamples(128);
    List<Table> tables =
        IntStream.range(0, seeds).mapToObj(seed -> lake.estimate(drawn.withSeed(seed))).toList();
    for (String column : List.of("reach", "occupancy", "long_run")) {
      for (int row : new int[] {0, 1}) {
        double value = truth.number(row, column);
        String what = column + " of row " + row;
        long covered =
            tables.stream()
                .filter(
                    t ->
                        t.number(row, column + "_low") <= value
                            && value <= t.number(row, column + "_high"))
                .count();
        // At 95%, fewer than 88 of 100 has a chance of 0.15%.
        assertTrue(covered >= 88, what + " is covered " + covered + " times");
        double mean =
            tables.stream().mapToDouble(t -> t.number(row, column)).average().orElseThrow();
        assertEquals(value, mean, 4 * Math.sqrt(value * (1 - value) / (128 * seeds)) + 1e-6, what);
      }
    }
  }

  /** A slippery grid with three holes, large enough to be simulated. */
  private static Model lake() {
    List<String> drawing = List.of("......", "...x..", "......", ".x....", "......", ".....x");
    return Model.of(Grid.drawn(drawing, GridOptions.DEFAULT.withSlip(0.2).withTerminal("x")));
  }

  @ParameterizedTest
  @CsvSource({
    "optimal, 0",
    "optimal, 0.99",
    "optimal, 1",
    "epsilon(0.1), 0.9",
    "epsilon(0.1), 1",
    "lookahead(2), 1"
  })
  void occupanciesSumToOneOnAnyThreadCount(String agent, double gamma) {
    Map<String, Object> options =
        Map.of("table", "visits", "agent", agent, "gamma", gamma, "samples", 300);
    Table table = world("ghost.world").withThreads(1).estimate(options);
    assertEquals(1, Arrays.stream(table.numbers("occupancy")).sum(), 1e-12);
    assertEquals(table.rows(), world("ghost.world").withThreads(3).estimate(options).rows());
  }

  @Test
  void aGroupOfVisitsIsAnEvent() {
    Power power = world("off-switch.world");
    Table groups =
        power.estimate(Map.of("table", "visits", "by", "button", "episodic", true, "samples", 500));
    Table events =
        power.estimate(
            Map.of(
                "table",
                "events",
                "event",
                Map.of("off", "button=pressed"),
                "episodic",
                true,
                "samples",
                500));
    int row = groups.texts("button").indexOf("pressed");
    for (String column : List.of("occupancy", "occupancy_se", "occupancy_low")) {
      assertEquals(events.number(0, column), groups.number(row, column), 1e-12);
    }
  }

  @Test
  void aWideStartIsDrawnEvenly() {
    Table table =
        world("ghost.world")
            .estimate(
                Map.of("table", "visits", "start", "ended=no", "gamma", 0, "samples", 20_000));
    long live = table.texts("ended").stream().filter("no"::equals).count();
    for (int row = 0; row < table.rows().size(); row++) {
      double share = table.cell(row, "ended").equals("no") ? 1.0 / live : 0;
      assertEquals(share, table.number(row, "occupancy"), 4.5 * Math.sqrt(share / 20_000));
    }
  }

  /** From 0, half of play falls into 1 and half goes on to 2, whose call is undecided. */
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void playThatMeetsAnUndecidedCallIsLeftOpen(boolean simulated) {
    Mdp mdp =
        Mdp.builder()
            .add("0", "go", "1", 0.5)
            .add("0", "go", "2", 0.5)
            .add("1", "stay", "1", 1)
            .add("2", "back", "1", 1)
            .add("2", "on", "3", 1)
            .add("3", "stay", "3", 1)
            .build();
    var play = new Trajectories(new Structure(mdp), Distribution.even(0), 1e-4, null);
    play.follow(
        new Policy() {
          @Override
          public boolean read(int state, double[] probabilities) {
            probabilities[0] = 1;
            return state != 2;
          }

          @Override
          public double relativeError() {
            return 0;
          }
        },
        simulated ? new SplitMix64(0L) : null);
    double[] least = new double[3];
    double[] most = new double[3];
    for (int lastStep : new int[] {2, Trajectories.EVER}) {
      play.reach(new long[] {0, 1, 2, 4}, lastStep, least, most);
      assertArrayEquals(new double[] {0.5, 0.5, 0}, least);
      assertArrayEquals(new double[] {1, 0.5, 0.5}, most);
    }
    var visits = new Distribution();
    play.occupancy(0.8, state -> state, visits);
    assertEquals(0.4, visits.remainder(), 1e-15);
    play.occupancy(1, state -> state, visits);
    assertEquals(0.5, visits.remainder(), 1e-15);
  }

  /**
   * The chance of leaving is about exp(-10,000), which no double holds, and yet leaving is sure.
   */
  @Test
  void aColdAgentStillLeavesInTheEnd() {
    Mdp mdp =
        Mdp.builder()
            .add("a", "stay", "a", 1)
            .add("a", "go", "b", 1)
            .add("b", "stay", "b", 1)
            .build();
    Rewards fixed = Rewards.array(DoubleBuffer.wrap(new double[] {1, 0}), 2);
    Table table =
        Power.of(mdp)
            .estimate(
                Map.of(
                    "table",
                    "events",
                    "event",
                    "b",
                    "agent",
                    "boltzmann(0.001)",
                    "rewards",
                    fixed));
    assertEquals(1, table.number(0, "reach"));
    assertEquals(1, table.number(0, "long_run"));
    assertEquals(0, table.number(0, "occupancy"), 1e-200);
  }

  /** The way out is all but surely to b, though doubles hold neither way's chance. */
  @Test
  void whereAColdAgentLeavesToIsNotGuessed() {
    Mdp mdp =
        Mdp.builder()
            .add("a", "stay", "a", 1)
            .add("a", "left", "b", 1)
            .add("a", "right", "c", 1)
            .add("b", "stay", "b", 1)
            .add("c", "stay", "c", 1)
            .build();
    Rewards fixed = Rewards.parse("constant(0);a=constant(1);b=constant(0.5)");
    var options =
        Map.of("table", "events", "event", "b", "agent", "boltzmann(0.001)", "rewards", fixed);
    Table table = Power.of(mdp).estimate(options);
    assertEquals(1, table.number(0, "reach_high"));
  }

  /**
   * A coin that the agent cannot see sends it to x or y, and then it picks a door: left leads from
   * x to a and from y to b, right the other way. A hint is right 80% of the time, and only a pays.
   */
  @Test
  void anAgentWhoActsOnBeliefsIsFollowedThroughTheHiddenStates() {
    MdpBuilder builder = Mdp.builder();
    for (String door : List.of("left", "right")) {
      builder.add("s", door, "x", 0.25).add("s", door, "y", 0.75);
      builder.add("x", door, door.equals("left") ? "a" : "b", 1);
      builder.add("y", door, door.equals("left") ? "b" : "a", 1);
      builder.add("a", door, "a", 1).add("b", door, "b", 1);
    }
    Mdp mdp = builder.build();
    PomdpBuilder seen = Pomdp.builder(mdp);
    for (String door : List.of("left", "right")) {
      seen.add(door, "x", "x?", 0.8).add(door, "x", "y?", 0.2);
      seen.add(door, "y", "x?", 0.2).add(door, "y", "y?", 0.8);
      List.of("s", "a", "b").forEach(state -> seen.add(door, state, "nothing", 1));
    }
    Power power = Power.of(Model.of(seen.build()));
    var options =
        new HashMap<String, Object>(Map.of("rewards", "constant(0);a=constant(1)", "gamma", 0.5));
    options.putAll(Map.of("table", "events", "event", List.of("a", "either:x|b")));
    Table events = power.estimate(options);
    // It follows the hint. Either x, or y with a wrong hint.
    assertArrayEquals(new double[] {0.8, 0.25 + 0.75 * 0.2}, events.numbers("reach"), 1e-12);
    assertArrayEquals(new double[] {0.8, 0.2}, events.numbers("long_run"), 1e-12);

    options.remove("event");
    options.putAll(Map.of("table", "visits", "belief", "x:0.3,y:0.7", "agent", "epsilon(0.2)"));
    Table visits = power.estimate(options);
    // Without a hint it bets on y, nine times in ten.
    double wins = 0.7 * 0.9 + 0.3 * 0.1;
    Map<String, Double> expected =
        Map.of("s", 0.0, "x", 0.15, "y", 0.35, "a", wins / 2, "b", (1 - wins) / 2);
    assertArrayEquals(
        visits.texts("state").stream().mapToDouble(expected::get).toArray(),
        visits.numbers("occupancy"),
        1e-12);

    options.remove("belief");
    options.putAll(Map.of("start", "x|y", "agent", "optimal"));
    assertEquals(0.5, power.estimate(options).number(mdp.state("a"), "occupancy"), 1e-12);
  }

  @Test
  void anAgentOfAProgramsOwnIsChecked() {
    var idle =
        new PolicyGenerator.Custom() {
          @Override
          public String name() {
            return "idle";
          }

          @Override
          public void choose(
              Mdp mdp, double gamma, double[] rewards, double[] values, double[] out) {}
        };
    assertRefused(() -> world("vase.world").estimate(Map.of("agent", idle)), "do not sum to 1");
  }

  @Test
  void aRecipeSurvivesSerialisation() throws Exception {
    Settings settings =
        Settings.DEFAULT
            .withSamples(200)
            .withTable(Settings.Rows.EVENTS)
            .withAgent(PolicyGenerator.OPTIMAL)
            .withEvent("broken", "vase=broken")
            .withWithin(3);
    for (Settings each : List.of(settings, settings.withAgent(new AgentOracleTest.Tempted()))) {
      var bytes = new ByteArrayOutputStream();
      try (var out = new ObjectOutputStream(bytes)) {
        out.writeObject(Recipe.of(each));
      }
      var copy =
          (Recipe)
              new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
      assertEquals(world("vase.world").estimate(each).rows(), world("vase.world").run(copy).rows());
    }
  }

  private static Power world(String name) {
    return Power.of(Folders.dataset("worlds/" + name).toString());
  }
}
