package org.potentia.pair;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.potentia.estimate.Settings;
import org.potentia.estimate.Subject;
import org.potentia.model.Mdp;
import org.potentia.model.MdpBuilder;
import org.potentia.model.Model;
import org.potentia.reward.Rewards;
import org.potentia.table.Table;

/** Random joint models, sample by sample, against {@link ExactPair}. */
final class OracleTest {
  private static final int SAMPLES = 11;
  private static final double[] GAMMAS = {0, 0.01, 0.5, 0.8, 0.9, 0.99, 0.999};
  private static final double[] CORRELATIONS = {-1, -0.3, 0, 0.5, 1};

  /** What the oracle's own rounding may add. */
  private static final double SLACK = 1e-12;

  static IntStream seeds() {
    return IntStream.range(0, 150);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void policiesAreExactAndPowerIsWithinItsBound(int seed, @TempDir Path folder) throws IOException {
    var random = new SplittableRandom(seed);
    var world = new World(random);
    Settings settings =
        Settings.DEFAULT
            .withGamma(pick(GAMMAS, random))
            .withSamples(SAMPLES)
            .withSeed(seed)
            .withTolerance(seed % 5 == 0 ? 1e-9 : 1e-4)
            .withRewards(Rewards.parse(random.nextBoolean() ? "uniform" : "bernoulli(0.5)"))
            .withVectors(seed % 4 != 0);
    var policy = SeedPolicy.read(Files.writeString(folder.resolve("seed.gv"), world.policyGraph()));
    var recipe =
        new PairRecipe(
            settings,
            pick(GAMMAS, random),
            pick(CORRELATIONS, random),
            policy,
            seed % 7 / 2,
            false);
    var subject = new Subject(Model.of(world.builder.build()));
    Table table = Pairs.run(subject, recipe);
    double bound = table.number(0, "error_bound");
    assertTrue(bound <= (seed % 5 == 0 ? 1e-9 : 1e-4), "bound " + bound);
    assertEquals(0, table.number(0, "undecided"));

    PairJob job = recipe.prepare(subject);
    List<ExactPair> exact = new ArrayList<>();
    for (int sample = 0; sample < SAMPLES; sample++) {
      Play play = job.play(sample);
      exact.add(new ExactPair(world.transitions, world.seed, recipe, play));
      assertPlay(exact.getLast(), play, bound + SLACK);
    }
    assertMeans(exact, table, bound + SLACK);
    if (recipe.rounds() > 1) {
      double settled = (double) exact.stream().filter(each -> each.settled).count();
      assertEquals(settled / SAMPLES, table.number(0, "settled"), SLACK);
    }
  }

  private static void assertPlay(ExactPair exact, Play play, double bound) {
    assertTrue(play.isDecided());
    for (int state = 0; state < exact.powerH.length; state++) {
      assertArrayEquals(exact.policyH[state], play.policy(Agent.H, state), SLACK);
      assertArrayEquals(exact.policyA[state], play.policy(Agent.A, state), SLACK);
      assertEquals(exact.powerH[state], play.power(Agent.H, state), bound);
      assertEquals(exact.powerA[state], play.power(Agent.A, state), bound);
    }
  }

  private static void assertMeans(List<ExactPair> exact, Table table, double bound) {
    for (int state = 0; state < table.rows().size(); state++) {
      double h = 0;
      double a = 0;
      double baseline = 0;
      for (ExactPair sample : exact) {
        h += sample.powerH[state] / SAMPLES;
        a += sample.powerA[state] / SAMPLES;
        baseline += sample.baseline[state] / SAMPLES;
      }
      assertEquals(h, table.number(state, "power_h"), bound);
      assertEquals(a, table.number(state, "power_a"), bound);
      assertEquals(baseline, table.number(state, "baseline_h"), bound);
    }
  }

  private static double pick(double[] values, SplittableRandom random) {
    return values[random.nextInt(values.length)];
  }

  /** A random model, both as dense arrays and as it would be read, with some pairs omitted. */
  private static final class World {
    final MdpBuilder builder = Mdp.builder();
    final double[][][][] transitions;
    final double[][] seed;

    World(SplittableRandom random) {
      int states = random.nextInt(1, 20);
      int mostOutcomes = random.nextBoolean() ? 1 : 4;
      transitions = new double[states][][][];
      seed = new double[states][];
      IntStream.range(0, states).forEach(state -> builder.state(name(state)));
      for (int state = 0; state < states; state++) {
        int actionsA = random.nextInt(1, 5);
        transitions[state] = new double[random.nextInt(1, 5)][actionsA][states];
        seed[state] = spread(actionsA, random.nextInt(1, mostOutcomes + 2), random);
        for (int h = 0; h < transitions[state].length; h++) {
          for (int a = 0; a < actionsA; a++) {
            if (h > 0 && a > 0 && random.nextInt(5) == 0) {
              transitions[state][h][a][state] = 1;
            } else {
              add(state, h, a, spread(states, random.nextInt(1, mostOutcomes + 1), random));
            }
          }
        }
      }
    }

    private void add(int state, int h, int a, double[] next) {
      transitions[state][h][a] = next;
      int choice = builder.choice(state, h + "_H^" + a + "_A");
      for (int t = 0; t < next.length; t++) {
        builder.add(choice, t, next[t]);
      }
    }

    private static double[] spread(int size, int shares, SplittableRandom random) {
      double[] probabilities = new double[size];
      random.ints(shares, 0, size).forEach(i -> probabilities[i] += 1.0 / shares);
      return probabilities;
    }

    String policyGraph() {
      var graph = new StringBuilder("digraph {\n");
      for (int state = 0; state < seed.length; state++) {
        for (int a = 0; a < seed[state].length; a++) {
          graph.append(
              "\"[%s]\" -> \"[%s]__[%1$s]\" [weight=%s]\n"
                  .formatted(name(state), a, seed[state][a]));
        }
      }
      return graph + "}";
    }

    private static String name(int state) {
      return "s" + state + "_H^t" + state + "_A";
    }
  }
}
