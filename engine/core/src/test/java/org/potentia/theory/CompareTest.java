package org.potentia.theory;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.potentia.Power;
import org.potentia.estimate.Interval;
import org.potentia.estimate.Monitor;
import org.potentia.estimate.Settings;
import org.potentia.internal.theory.CompareRecipe;
import org.potentia.model.BadInputException;
import org.potentia.model.Mdp;
import org.potentia.model.Model;
import org.potentia.store.StoredRun;
import org.potentia.sweep.Sweep;
import org.potentia.table.Table;
import org.potentia.testing.Folders;
import org.potentia.theory.option.Menu;
import org.potentia.theory.option.PastLimitException;
import org.potentia.theory.sample.Difference;
import org.potentia.theory.sample.Sampling;
import org.potentia.theory.vote.DecisionRule;

/** Comparisons by their options: stored, swept, on conditions, and past the limits of listing. */
class CompareTest {
  private static final Power FIG1 = Power.of(Folders.dataset("fig1.csv").toString());
  private static final Power VASE = Power.of(Folders.dataset("worlds/vase.world").toString());

  @TempDir Path folder;

  private static Map<String, Object> options(String words) {
    var options = new HashMap<String, Object>(Map.of("samples", 2048));
    for (String word : words.split(" ", -1)) {
      options.put(word.split("=", 2)[0], word.split("=", 2)[1]);
    }
    return options;
  }

  private static Difference mean(Power power, String words) {
    return power.comparison(options(words)).means().getFirst().difference();
  }

  private static List<Object> differences(Table table) {
    return IntStream.range(0, table.rows().size())
        .filter(row -> table.cell(row, "section").equals("difference"))
        .<Object>mapToObj(row -> table.number(row, "difference"))
        .toList();
  }

  @Test
  void aComparisonIsStoredResumedAndSwept() throws IOException {
    Map<String, Object> options =
        options("state=star action=right versus=left gamma=0.5,0.9 orbit=1,1,1,1,1,2,3,4");
    Table plain = FIG1.compare(options);
    options.put("out", folder.resolve("out"));
    options.put("samples", 1024);
    FIG1.compare(options);
    options.put("samples", 2048);
    assertEquals(plain, FIG1.compare(options));
    StoredRun stored = StoredRun.open(folder.resolve("out"));
    assertEquals("compare", stored.command());
    assertEquals(plain.columns(), stored.table().columns());
    assertEquals(plain.rows().size(), stored.table().rows().size());
    assertEquals(differences(plain), differences(stored.table()));
    options.put("versus", "right");
    assertThrows(BadInputException.class, () -> FIG1.compare(options));

    Files.copy(Folders.dataset("fig1.csv"), folder.resolve("fig1.csv"));
    String text =
        "model: fig1.csv\nstate: star\naction: right\nversus: left\ngamma: [0.5, 0.9]\nsamples: 2048\n";
    Sweep.read(Files.writeString(folder.resolve("sweep.yaml"), text))
        .run(Map.of("out", folder.resolve("swept")), Monitor.NONE);
    assertEquals(differences(plain), differences(StoredRun.open(folder.resolve("swept")).table()));
  }

  @Test
  void aConditionStandsForItsOneStateOrForTheMeanOfSeveral() {
    Difference means = mean(VASE, "state=vase=whole versus=vase=broken");
    Table pooled = VASE.estimate(options("by=vase"));
    assertEquals(pooled.number(0, "power"), means.first().mean(), 1e-6);
    assertEquals(pooled.number(1, "power"), means.second().mean(), 1e-6);

    String start = "state=agent=(1,1)&vase=whole ";
    Difference avoid = mean(VASE, start + "avoid=vase=broken");
    Table events = VASE.estimate(options("table=events gamma=1 event=broken:vase=broken"));
    assertEquals(events.number(0, "long_run"), avoid.second().mean(), 1e-3);
    var several =
        assertThrows(BadInputException.class, () -> mean(VASE, "state=A action=up versus=down"));
    assertTrue(several.getMessage().contains("2 states meet 'A'"), several.getMessage());
  }

  /** Gambles, cycles and several endings, where both ways can be taken. */
  @Test
  void endingsAreTheSameWithoutTheListInEverySample() {
    int compared = 0;
    for (int seed = 0; seed < 40; seed++) {
      var random = new Random(seed);
      var builder = Mdp.builder();
      for (int state = 0; state < 6; state++) {
        builder.state("s" + state);
      }
      for (int state = 0; state < 6; state++) {
        for (int action = 0; action < 2; action++) {
          int[] targets =
              random
                  .ints(state < 3 ? 0 : state - state % 2, state == 3 ? 4 : 6)
                  .distinct()
                  .limit(1 + random.nextInt(2))
                  .toArray();
          for (int target : targets) {
            builder.add("s" + state, "a" + action, "s" + target, 1.0 / targets.length);
          }
        }
      }
      Model model = Model.of(builder.build());
      String ends = "s4|s5";
      Environment environment = Environment.of(model);
      Menu all = environment.options("s0").recurrent();
      Menu there = all.where(rsd -> rsd.entries().keySet().stream().allMatch(state -> state >= 4));
      var sampling = new Sampling(Settings.DEFAULT.withSamples(64).withSeed(seed), 1, Monitor.NONE);
      if (there.size() == 0 || there.size() == all.size()) {
        continue;
      }
      Comparison listed =
          Comparison.ofSets(environment, "s0", all.without(there), there, DecisionRule.OPTIMAL);
      Comparison unlisted =
          Comparison.ofUnlistedEndings(
              environment, "s0", ends, DecisionRule.OPTIMAL, new PastLimitException("none"));
      assertEquals(
          listed.measures().getFirst().difference(sampling),
          unlisted.measures().getFirst().difference(sampling));
      compared++;
    }
    assertTrue(compared >= 10, compared + " models");
  }

  /** On an open grid the best long-run outcome is to stay in the best cell. */
  @ParameterizedTest
  @ValueSource(strings = {"optimal", "optimal-share", "anti-optimal"})
  void aGridTooLargeToListStillHasItsMeans(String rule) {
    Power grid = Power.of("grid:5x5");
    Interval there = mean(grid, "state=(0,0) avoid=(4,4) rule=" + rule).second();
    assertTrue(there.low() < 0.04 && 0.04 < there.high() && there.halfWidth() < 0.015, "" + there);
    Difference actions = mean(grid, "state=(0,0) action=right versus=down rule=" + rule);
    assertEquals(mean(grid, "state=(0,0) action=right versus=down"), actions);
  }

  @Test
  void aRuleThatNeedsTheListNamesTheNearestCommandAndHowItDiffers() {
    Power grid = Power.of("grid:5x5", Map.of("wrap", true));
    String message =
        assertThrows(
                BadInputException.class,
                () -> mean(grid, "state=(0,0) action=right versus=down rule=boltzmann(0.1)"))
            .getMessage();
    assertTrue(message.contains("and not a whole policy"), message);
    assertTrue(
        message.endsWith(
            "potentia estimate grid:5x5 --wrap --gamma 0.9 --rewards 'uniform(0,1)' --table actions"
                + " --where '(0,0)' --agent 'boltzmann(0.1)'"),
        message);
    message =
        assertThrows(
                BadInputException.class,
                () -> mean(grid, "state=(0,0) avoid=(4,4) rewards=bernoulli"))
            .getMessage();
    assertTrue(message.contains("can tie") && message.contains("--event 'there:(4,4)'"), message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          position | action=right versus=down rule=best-of(2)                 | --rule optimal does not
          position | action=right versus=down rule=boltzmann(1) recurrent=true | --rule optimal does not
          position | action=right versus=down rule=boltzmann(1) swap=0,0;1,1  | --rule optimal does not
          walls    | action=right versus=down rule=boltzmann(1)               | --rule optimal does not
          walls    | avoid=(4,4)                                              | --avoid needs the list; --action does not
          walls    | avoid=(4,4) rule=best-of(2) fully-observed=true          | --fully-observed --gamma 1.0 --rewards 'uniform(0,1)' --table events --start '(0,0)' --event 'there:(4,4)'
          """)
  void aRefusalNamesNoCommandThatWouldFailOrAskOfOtherRewards(
      String sees, String words, String ending) {
    Power grid = Power.of("grid:5x5", Map.of("sees", sees));
    String message =
        assertThrows(BadInputException.class, () -> mean(grid, "state=(0,0) " + words))
            .getMessage();
    assertTrue(message.endsWith(ending), message);
  }

  @Test
  void aRecipeCanBeSentToACluster() throws Exception {
    Query query = Query.at("star").withVersus("empty").withSwaps(List.of(List.of("star", "l_up")));
    CompareRecipe sent =
        CompareRecipe.of(query, List.of(Settings.DEFAULT.withSamples(64))).getFirst();
    var bytes = new ByteArrayOutputStream();
    try (var out = new ObjectOutputStream(bytes)) {
      out.writeObject(sent);
    }
    try (var in = new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray()))) {
      assertEquals(FIG1.run(sent), Power.of(FIG1.model()).run((CompareRecipe) in.readObject()));
    }
  }
}
