package org.potentia.estimate;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.DoubleBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.potentia.Power;
import org.potentia.internal.generate.RandomMdps;
import org.potentia.model.Mdp;
import org.potentia.model.MdpBuilder;
import org.potentia.reward.Rewards;
import org.potentia.solver.PolicyGenerator;
import org.potentia.table.Table;

/** Every agent and table against dense linear algebra, on listed rewards, which are solved for. */
class AgentOracleTest {
  private static final int WITHIN = 4;

  /** Weighs each action by its next reward, without a look at the values. */
  record Tempted() implements PolicyGenerator.Custom {
    @Override
    public String name() {
      return "tempted";
    }

    @Override
    public void choose(Mdp mdp, double gamma, double[] rewards, double[] values, double[] out) {
      for (int state = 0; state < mdp.stateCount(); state++) {
        int first = mdp.firstChoice(state);
        int end = mdp.endChoice(state);
        double total =
            IntStream.range(first, end).mapToDouble(c -> 2 + mdp.expectation(c, rewards)).sum();
        for (int choice = first; choice < end; choice++) {
          out[choice] = (2 + mdp.expectation(choice, rewards)) / total;
        }
      }
    }
  }

  static Stream<Arguments> agentsAndDiscounts() {
    return Stream.of(
            "optimal", "epsilon(0.3)", "lookahead(1)", "lookahead(3)", "boltzmann(0.7)", "")
        .map(name -> name.isEmpty() ? new Tempted() : PolicyGenerator.parse(name))
        .flatMap(
            agent ->
                Stream.of(0.0, 0.02, 0.6, 0.95, 1.0)
                    .filter(
                        gamma -> gamma % 1 != 0 || !(agent instanceof PolicyGenerator.Boltzmann))
                    .map(gamma -> Arguments.of(agent, gamma)));
  }

  @ParameterizedTest
  @MethodSource("agentsAndDiscounts")
  void eachSampleOfARandomModelAgrees(PolicyGenerator agent, double gamma) {
    for (int seed = 0; seed < 12; seed++) {
      var random = new Random(seed);
      Mdp mdp = randomModel(random, 4 + seed % 7, 1 + seed % 3);
      // Few levels make many ties. Some runs have a sample in every lane.
      double[][] rewards = new double[seed % 4 == 3 ? 11 : 1][];
      int levels = seed % 2 == 0 ? 2 : 1000;
      Arrays.setAll(
          rewards,
          _ ->
              random
                  .ints(mdp.stateCount(), 0, levels)
                  .mapToDouble(i -> (3 * i - levels) / (double) levels)
                  .toArray());
      check(
          mdp, rewards, agent, gamma, seed % 3 == 0 ? new int[] {0, 2} : new int[] {0}, seed != 5);
    }
  }

  /**
   * The first is swept, as elimination would fill it. The second is ordered by nested dissection.
   */
  @ParameterizedTest
  @ValueSource(doubles = {0.9, 1})
  void largeComponentsAgree(double gamma) {
    Mdp grid = Power.of("grid:7x7", Map.of("slip", 0.3)).model().mdp();
    for (Mdp mdp : List.of(RandomMdps.garnet(230, 2, 2, 1), grid)) {
      double[][] rewards = {new Random(1).doubles(mdp.stateCount()).toArray()};
      check(mdp, rewards, new Tempted(), gamma, new int[] {0}, true);
    }
  }

  /** Moves lead mostly onward, so that there are several closed classes. */
  private static Mdp randomModel(Random random, int states, int branching) {
    MdpBuilder builder = Mdp.builder().numberedStates(states);
    for (int state = 0; state < states; state++) {
      for (int action = random.nextInt(3); action >= 0; action--) {
        int choice = builder.newChoice(state, "a" + action);
        int outcomes = 1 + random.nextInt(branching);
        for (int k = 0; k < outcomes; k++) {
          int least = Math.max(0, state - random.nextInt(3));
          builder.add(choice, random.nextInt(least, states), 1.0 / outcomes);
        }
      }
    }
    return builder.build();
  }

  private static void check(
      Mdp mdp,
      double[][] rewards,
      PolicyGenerator agent,
      double gamma,
      int[] start,
      boolean vectors) {
    int states = mdp.stateCount();
    int[][] events = {{states - 1}, {1, states - 2}};
    double[] power = new double[states];
    double[] visits = new double[states];
    double[] chosen = new double[mdp.choiceCount()];
    double[][] byEvent = new double[4][events.length];
    for (double[] sample : rewards) {
      var play = new DensePlay(mdp, gamma, sample, agent);
      double[][] occupancy = play.occupancy(gamma);
      double[][] longRun = gamma == 1 ? occupancy : play.occupancy(1);
      double[] own = play.power(gamma, sample);
      addMean(power, state -> own[state], rewards.length);
      addMean(visits, state -> mass(occupancy, start, state), rewards.length);
      addMean(chosen, choice -> play.choices[choice], rewards.length);
      addMean(byEvent[0], e -> mass(play.stopped(events[e], -1), start, events[e]), rewards.length);
      addMean(byEvent[1], e -> mass(occupancy, start, events[e]), rewards.length);
      addMean(byEvent[2], e -> mass(longRun, start, events[e]), rewards.length);
      addMean(
          byEvent[3], e -> mass(play.stopped(events[e], WITHIN), start, events[e]), rewards.length);
    }
    var listed =
        DoubleBuffer.wrap(Arrays.stream(rewards).flatMapToDouble(Arrays::stream).toArray());
    Power model = Power.of(mdp).withThreads(1);
    Settings settings =
        Settings.DEFAULT
            .withGamma(gamma)
            .withRewards(Rewards.array(listed, states))
            .withAgent(agent)
            .withVectors(vectors);
    assertColumn(power, model.estimate(settings), "power", "error_bound");

    Table actions = model.estimate(settings.withTable(Settings.Rows.ACTIONS));
    assertArrayEquals(chosen, actions.numbers("choice_probability"), 1e-4);
    double[] next =
        IntStream.range(0, chosen.length).mapToDouble(c -> mdp.expectation(c, power)).toArray();
    assertColumn(next, actions, "next_power", "next_power_error_bound");

    settings = settings.withStart(condition(mdp, start));
    Table table = model.estimate(settings.withTable(Settings.Rows.VISITS));
    assertColumn(visits, table, "occupancy", "error_bound");
    assertEquals(
        1, Arrays.stream(table.numbers("occupancy")).sum(), table.number(0, "error_bound") + 1e-14);

    settings = settings.withTable(Settings.Rows.EVENTS);
    for (int e = 0; e < events.length; e++) {
      settings = settings.withEvent("e" + e, condition(mdp, events[e]));
    }
    table = model.estimate(settings);
    assertColumn(byEvent[0], table, "reach", "error_bound");
    assertColumn(byEvent[1], table, "occupancy", "error_bound");
    assertColumn(byEvent[2], table, "long_run", "error_bound");
    assertColumn(byEvent[3], model.estimate(settings.withWithin(WITHIN)), "reach", "error_bound");
  }

  private static void assertColumn(double[] expected, Table table, String column, String bound) {
    double error = table.number(0, bound);
    assertTrue(error < 4e-4, column + " has the bound " + error);
    assertArrayEquals(expected, table.numbers(column), error + 1e-13, column);
  }

  private static void addMean(double[] means, IntToDoubleFunction sample, int samples) {
    Arrays.setAll(means, i -> means[i] + sample.applyAsDouble(i) / samples);
  }

  private static double mass(double[][] byStart, int[] start, int... states) {
    return Arrays.stream(start)
        .mapToDouble(from -> Arrays.stream(states).mapToDouble(state -> byStart[from][state]).sum())
        .average()
        .orElseThrow();
  }

  private static String condition(Mdp mdp, int[] states) {
    return Arrays.stream(states).mapToObj(mdp::stateName).collect(Collectors.joining("|"));
  }
}
