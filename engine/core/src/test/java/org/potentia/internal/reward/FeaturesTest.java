package org.potentia.internal.reward;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.DoubleBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.potentia.Power;
import org.potentia.estimate.Monitor;
import org.potentia.estimate.Settings;
import org.potentia.internal.lanes.LaneType;
import org.potentia.model.BadInputException;
import org.potentia.model.Mdp;
import org.potentia.model.Model;
import org.potentia.reward.RewardSampler;
import org.potentia.reward.Rewards;
import org.potentia.store.StoredRun;
import org.potentia.sweep.Sweep;
import org.potentia.table.Table;
import org.potentia.testing.ExactSolution;
import org.potentia.testing.Faults;
import org.potentia.testing.TinyModels;

/** Rewards on variables and features, {@code each_state}, and specs in files. */
class FeaturesTest {
  private static final Model KEYS = keys();
  private static final Model THREE = TinyModels.two();

  /** For the states s, a and b. */
  private static final double[] PHI = {1, 0, -2.5, 0.25, 0, 4};

  @TempDir Path folder;

  /** A corridor of three cells, with a key in the last. */
  private static Model keys() {
    var builder = Mdp.builder();
    for (String key : List.of("lying", "held")) {
      for (int cell = 0; cell < 3; cell++) {
        for (int step = -1; step <= 1; step++) {
          int next = Math.clamp(cell + step, 0, 2);
          builder.add(
              "agent=" + cell + " key=" + key,
              "move" + step,
              "agent=" + next + " key=" + (next == 2 ? "held" : key),
              1);
        }
      }
    }
    return Model.of(builder.build());
  }

  private static int state(int cell, String key) {
    return KEYS.mdp().state("agent=" + cell + " key=" + key);
  }

  private static Rewards features(String weights, double... phi) {
    return Rewards.parse(weights).features(DoubleBuffer.wrap(phi), 2);
  }

  private static double[][] draws(Rewards rewards, Model model) {
    return Samples.of(rewards.on(model), model, 64);
  }

  @Test
  void statesWithOneValueShareADrawWithinTheirOverride() {
    for (double[] r : Samples.of("uniform;by(agent)", KEYS, 32)) {
      assertEquals(r[state(1, "lying")], r[state(1, "held")]);
      assertEquals(3, Arrays.stream(r).distinct().count());
    }
    for (double[] r : Samples.of("uniform;by(key);agent=1|agent=2=uniform(5,6)", KEYS, 32)) {
      assertEquals(r[state(1, "held")], r[state(2, "held")]);
      assertTrue(r[state(1, "held")] > 5 && r[state(0, "held")] < 1);
      assertEquals(4, Arrays.stream(r).distinct().count());
    }
    for (double[] r : Samples.of("uniform;by(agent);same(agent=0,agent=2)", KEYS, 32)) {
      assertEquals(r[state(0, "lying")], r[state(2, "held")]);
      assertEquals(2, Arrays.stream(r).distinct().count());
    }
    assertArrayEquals(Samples.of("uniform", KEYS, 8), Samples.of("uniform;by(agent,key)", KEYS, 8));
  }

  @ParameterizedTest
  @CsvSource({"uniform, 0.5, 0.08333", "one_state, 0.41667, 0.23611"})
  void termsAreIndependentAndAveraged(String base, double mean, double meanVariance) {
    double[][] samples = Samples.of(base + ";by(agent);by(key)", KEYS, 20_000);
    for (double[] r : samples) {
      assertEquals(
          r[state(0, "held")] - r[state(0, "lying")],
          r[state(1, "held")] - r[state(1, "lying")],
          1e-15);
    }
    double[] first = Samples.column(samples, 0);
    assertEquals(mean, Arrays.stream(first).average().orElseThrow(), 0.01);
    double variance =
        Arrays.stream(first).map(r -> (r - mean) * (r - mean)).average().orElseThrow();
    assertEquals(meanVariance / 2, variance, 0.003);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"uniform(-1,3)", "normal(1,2)", "dirichlet", "bernoulli(0.3)", "constant(2)"})
  void rewardsAreTheFeaturesTimesTheWeights(String weights) {
    double[][] w = Samples.of(weights, Samples.grid(1, 2), 64);
    for (double scale : new double[] {1, -1e-30, 3e40}) {
      double[] phi = Arrays.stream(PHI).map(x -> x * scale).toArray();
      double[][] r = draws(features(weights, phi), THREE);
      for (int i = 0; i < r.length; i++) {
        for (int s = 0; s < 3; s++) {
          double wanted = phi[2 * s] * w[i][0] + phi[2 * s + 1] * w[i][1];
          assertEquals(wanted, r[i][s], 1e-12 * Math.abs(scale));
        }
      }
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "uniform | -2.5 | 4",
        "uniform(-1,3) | -7.75 | 12",
        "uniform(1,2) | -4.75 | 8",
        "dirichlet | -2.5 | 4",
        "k_states(2) | -2.25 | 4",
        "uniform;a=constant(-9) | -9 | 4"
      })
  void theRangeIsThatOfTheRewards(String weights, double low, double high) {
    RewardSampler sampler = features(weights, PHI).on(THREE);
    assertEquals(low, sampler.low(), 1e-12);
    assertEquals(high, sampler.low() + sampler.range(), 1e-12);
  }

  @ParameterizedTest
  @ValueSource(strings = {"beta(2,5);by(agent)", "uniform;by(key)", "uniform;by(agent);by(key)"})
  void everyKernelDrawsTheSame(String spec) {
    var source = new RewardSource(Rewards.parse(spec).on(KEYS), 3, true);
    double[][] wanted = Samples.of(source, KEYS, 512, LaneType.SCALAR, 1);
    for (LaneType type : LaneType.candidates(true)) {
      double[][] drawn = Samples.of(source, KEYS, 512, type, 32);
      for (int i = 0; i < drawn.length; i++) {
        assertArrayEquals(wanted[i], drawn[i], type == LaneType.FLOAT ? 1e-7 : 0);
      }
    }
  }

  @Test
  void weightsAreStratified() {
    // The POWER of a is its reward, which is linear in the weights.
    Settings settings = Settings.DEFAULT.withRewards(features("uniform", PHI));
    Table stratified = Power.of(THREE).estimate(settings);
    Table iid = Power.of(THREE).estimate(settings.withSampling(Settings.Sampling.IID));
    assertTrue(stratified.number(1, "power_se") < iid.number(1, "power_se") / 10);
    assertTrue(
        stratified.number(1, "power_low") < -1.125 && -1.125 < stratified.number(1, "power_high"));
  }

  @Test
  void oneLargeFeatureDoesNotCoarsenTheTolerance() {
    Rewards rewards = features("uniform", 0, -1e6, 1, 0, 0.5, 0);
    Table table = Power.of(THREE).estimate(Settings.DEFAULT.withRewards(rewards).withSamples(4096));
    assertTrue(table.number(1, "error_bound") < 2e-4);
    assertEquals(0.5, table.number(1, "power"), 0.005);
  }

  /** From s, a lottery between x and y pays what z does, if z's features are midway. */
  @ParameterizedTest
  @CsvSource({"-0.1, 1, 1", "-0.100000000001, 1, 0", "-0.099999999999, 0, 1"})
  void tiesAreExact(double feature, double lottery, double sure) {
    var builder = Mdp.builder().add("s", "lottery", "x", 0.5).add("s", "lottery", "y", 0.5);
    builder.add("s", "sure", "z", 1);
    List.of("x", "y", "z").forEach(state -> builder.add(state, "stay", state, 1));
    Rewards rewards = features("uniform(1,2)", 0, 0, 0.1, -7, -0.3, 0.7, feature, -3.15);
    for (double gamma : new double[] {0, 0.9, 1}) {
      Settings settings = Settings.DEFAULT.withRewards(rewards).withGamma(gamma).withSamples(64);
      Table table = Power.of(builder.build()).estimate(settings.withTable(Settings.Rows.ACTIONS));
      assertEquals(lottery, table.number(0, "optimality_probability"));
      assertEquals(sure, table.number(1, "optimality_probability"));
      assertEquals(0, table.number(0, "undecided"));
    }
  }

  @ParameterizedTest
  @CsvSource({"each_state, 6", "each_state;by(agent), 3", "each_state;key=held=constant(-1), 3"})
  void eachStateIsExact(String spec, int count) {
    double[][] rewards = Samples.of(spec, KEYS, count);
    assertEquals(count, Arrays.stream(rewards).map(Arrays::toString).distinct().count());
    Settings settings = Settings.DEFAULT.withRewards(Rewards.parse(spec));
    for (Settings each :
        List.of(settings, settings.withPrecision(0.01), settings.withSamples(99))) {
      Table table = Power.of(KEYS).estimate(each);
      for (int state = 0; state < 6; state++) {
        double power = 0;
        for (double[] r : rewards) {
          power += new ExactSolution(KEYS.mdp(), 0.9, r).power(state) / count;
        }
        double bound = table.number(state, "error_bound");
        assertEquals(power, table.number(state, "power"), bound);
        assertEquals(
            bound, table.number(state, "power_high") - table.number(state, "power"), 1e-15);
        assertEquals(0, table.number(state, "power_se"));
        assertEquals(count, table.number(state, "samples"));
      }
    }
    Table actions = Power.of(KEYS).estimate(settings.withTable(Settings.Rows.ACTIONS));
    assertEquals(actions.number(0, "low"), actions.number(0, "high"));
    assertThrows(BadInputException.class, () -> Power.of(KEYS).estimate(settings.withSamples(2)));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "1,0\n-2.5,0.25\n0,4\n",
        "Features, as of May\ngold,lava\n1,0\n\n-2.5,0.25\n0,4\n",
        "0,1\n1,0\n-2.5,0.25\n0,4\n",
        ",0,1\n0,1,0\n1,-2.5,0.25\n2,0,4\n",
        ",gold,lava\nb,0,4\ns,1,0\na,-2.5,0.25\n",
        "\"\",\"V1\",\"V2\"\n\"1\",1,0\n\"2\",-2.5,0.25\n\"3\",0,4\n",
        "gold,lava\nTrue,FALSE\n-2.5,0.25\nFalse,4\n",
        "s,True,False\na,-2.5,0.25\nb,False,4\n",
        "gold;State;lava\n0;b;4\n1;s;0\n-2,5;a;0,25\n",
        ",state,gold,lava\n0,b,0,4\n1,s,1,0\n2,a,-2.5,0.25\n",
        "b\t0\t4\ns\t1\t0\na\t-2.5\t0.25\n"
      })
  void aTableIsReadAsPeopleSaveIt(String text) throws IOException {
    Files.writeString(folder.resolve("f.csv"), text);
    assertArrayEquals(
        draws(features("uniform", PHI), THREE),
        draws(Rewards.parse("uniform;features(f.csv)", folder), THREE));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          1,0/2,0                     | no row gives the features of 'b'
          1,0/2,0/3,0/4,0             | more rows than the 3 states
          state,f/s,1/a,2/a,3         | f.csv:4: an earlier row
          state,f/s,1/a,2/bb,3        | 'bb'
          state,f,g/s,1,1/a,,2/b,3,3  | column 2 is empty
          s,f/0,5/1,7/2,4 | could number the states
          1,n.a./2,0/3,0/6,0          | f.csv:1
          1 0/2 0/3 0                 | commas, semicolons or tabs
          1/2/1e200                   | feature 1 of 'b'
          """)
  void aFaultyTableIsExplained(String text, String message) throws IOException {
    Rewards rewards =
        Rewards.uniform(0, 1)
            .features(Files.writeString(folder.resolve("f.csv"), text.replace('/', '\n')));
    String given = assertThrows(BadInputException.class, () -> rewards.on(THREE)).getMessage();
    assertTrue(given.contains(message), given);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          by(agent)                               | put a distribution before it
          uniform;by()                            | lacks a variable
          uniform;by(agnet)                       | 'agent'
          uniform;features(f.txt)                 | save features as
          each_state;by(agent);by(key)            | one term
          each_state;key=held=uniform             | must be constant
          bernoulli;by(agent);by(key);not_all_equal | drop it
          @absent.txt                             | absent.txt
          """)
  void aFaultySpecIsExplained(String spec, String message) {
    String given =
        assertThrows(BadInputException.class, () -> Rewards.parse(spec).on(KEYS)).getMessage();
    assertTrue(given.contains(message), given);
  }

  @Test
  void aFileCountsByItsContentWhichTravels() throws Exception {
    Path file = Files.writeString(folder.resolve("a,b.csv"), "1,0\n-2.5,0.25\n0,4\n");
    Rewards rewards = Rewards.uniform(0, 1).features(file);
    assertEquals(rewards, Rewards.parse(rewards.toString()));
    Path copy = Files.copy(file, folder.resolve("copy.csv"));
    assertEquals(rewards.fingerprint(), Rewards.uniform(0, 1).features(copy).fingerprint());
    byte[] sent = Samples.serialize(rewards);
    Files.writeString(file, "1,0\n-2.5,0.25\n0,5\n");
    assertNotEquals(rewards.fingerprint(), Rewards.uniform(0, 1).features(file).fingerprint());
    assertArrayEquals(
        draws(features("uniform", PHI), THREE), draws(Samples.deserialize(sent), THREE));
  }

  @Test
  void aSpecInAFileMayTakeLinesAndNamesFilesBesideIt() throws IOException {
    Path inner = Files.createDirectory(folder.resolve("inner"));
    Files.writeString(
        inner.resolve("spec.txt"),
        "# Why not?\r\nbeta(2,\r\n5);\r\n\r\nby(agent)\r\nfeatures(f.npy)\r\nkey=held=constant(1)\r\n");
    assertEquals(
        Rewards.beta(2, 5)
            .by("agent")
            .features(inner.resolve("f.npy"))
            .with("key=held", Rewards.constant(1)),
        Rewards.parse("@inner/spec.txt", folder));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "#======\nuniform # the default\n#=constant(1)  // walls\n// \"odd (\nsame(a, #, \"b # c\") #",
        "uniform;\n# = constant(1);\nsame(\n  a, # the first\n  #,\n# none\n  \"b # c\"\n)\n",
        "uniform\u00a0\n#\u00a0=\u00a0constant\u00a0(1)\nsame(a,\u00a0#,\u00a0\"b # c\")"
      })
  void aSpecInAFileIsReadAsPeopleTypeIt(String text) throws IOException {
    Files.writeString(folder.resolve("spec.txt"), text);
    assertEquals(
        Rewards.uniform(0, 1).with("#", Rewards.constant(1)).sharing(List.of("a", "#", "b # c")),
        Rewards.parse("@spec.txt", folder));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          uniform~~a=unifrom~b=beta(1,2) | spec.txt:3: there is no distribution
          uniform~a=beta(1,2~b=normal    | spec.txt:2: the brackets
          uniform~a=normal)~b=normal     | spec.txt:2: the brackets
          uniform~a=-1                   | spec.txt:2: '-1' is no distribution; write constant(-1)
          rewards.csv~a=normal           | takes no overrides
          ~                              | spec.txt: there is no spec
          """)
  void aFaultInASpecFileGetsItsLine(String text, String message) throws IOException {
    Files.writeString(folder.resolve("spec.txt"), text.replace('~', '\n'));
    Faults.assertRefused(() -> Rewards.parse("@spec.txt", folder), message);
  }

  @Test
  void anArrayIsFoundBesideASweepAndIsNeverReplaced() throws IOException {
    String header = "{'descr': '|u1', 'fortran_order': False, 'shape': (3, 2)}\n";
    String bytes = "\u0093NUMPY\1\0" + (char) header.length() + "\0" + header + "\1\0\0\2\3\4";
    Path file = Files.writeString(folder.resolve("power.npy"), bytes, StandardCharsets.ISO_8859_1);
    Rewards rewards = Rewards.uniform(0, 1).features(file);
    assertArrayEquals(draws(features("uniform", 1, 0, 0, 2, 3, 4), THREE), draws(rewards, THREE));

    String text = "model: grid:1x3\nrewards: each_state;features(power.npy)\ngamma: 0\n";
    Sweep.read(Files.writeString(folder.resolve("sweep.yaml"), text))
        .run(Map.of("out", folder.resolve("out")), Monitor.NONE);
    assertEquals(3.5, StoredRun.open(folder.resolve("out")).table().number(2, "power"), 1e-4);

    Map<String, Object> options =
        Map.of("rewards", rewards, "out", folder, "save-samples", true, "overwrite", true);
    assertThrows(BadInputException.class, () -> Power.of(THREE).estimate(options));
    assertEquals(bytes, Files.readString(file, StandardCharsets.ISO_8859_1));
  }
}
