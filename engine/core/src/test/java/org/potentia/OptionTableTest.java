package org.potentia;

import static java.util.Map.entry;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.DoubleBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.potentia.estimate.Monitor;
import org.potentia.estimate.Settings;
import org.potentia.estimate.Subject;
import org.potentia.format.Models;
import org.potentia.internal.run.Arguments;
import org.potentia.internal.run.Estimation;
import org.potentia.internal.run.Option;
import org.potentia.internal.run.OptionTable;
import org.potentia.internal.run.StoredOptions;
import org.potentia.internal.run.Subcommand;
import org.potentia.internal.store.JobName;
import org.potentia.model.BadInputException;
import org.potentia.model.Model;
import org.potentia.reward.Rewards;
import org.potentia.store.StoredRun;
import org.potentia.table.Table;

class OptionTableTest {
  private static final String STATES = "state=G versus=(0,0) ";
  private static final String POMDP = "model=@/two.csv observations=@/sharp.csv belief=a:1 ";

  /** By key: two command lines that differ in that option alone. {@code @} is the folder. */
  private static final Map<String, String> CHANGES =
      Map.ofEntries(
          entry("slip", "slip=0.1 | slip=0.2"),
          entry("bias", "slip=0.2 | bias=left=0.1"),
          entry("sideways", "| sideways=true"),
          entry("no-stay", "| no-stay=true"),
          entry("wrap", "| wrap=true"),
          entry("diagonal", "| diagonal=true"),
          entry("walls", "| walls=G"),
          entry("terminal", "terminal=x | terminal=G"),
          entry("sees", "sees=walls | sees=nothing"),
          entry(
              "observations",
              "model=@/two.csv observations=@/blind.csv | observations=@/sharp.csv"),
          entry("axes", "model=@/p.npy axes=sas | axes=ass"),
          entry("gamma", "| gamma=0.5"),
          entry("samples", "| samples=7"),
          entry("precision", "precision=0.1 | precision=0.2"),
          entry("rewards", "| rewards=beta(2,5)"),
          entry("sampling", "| sampling=iid"),
          entry("seed", "| seed=1"),
          entry("threads", "threads=1 | threads=3"),
          entry("tolerance", "| tolerance=0.01"),
          entry("solver", "| solver=jacobi"),
          entry("table", "| table=actions"),
          entry("agent", "| agent=epsilon(0.1)"),
          entry("start", "table=visits | start=G"),
          entry("event", "table=events event=a:G | event=b:G"),
          entry("within", "table=events event=a:G | within=3"),
          entry("noop", "table=impact where=G | noop=up"),
          entry("by", "| by=agent"),
          entry("where", "| where=G"),
          entry("episodic", "| episodic=true"),
          entry("optimality", "gamma=1 table=actions | optimality=average"),
          entry("kernel", "| kernel=scalar"),
          entry("belief", POMDP + "| belief=b:1"),
          entry("only", POMDP + "| only=belief"),
          entry("max-beliefs", POMDP + "max-beliefs=1000 | max-beliefs=1001"),
          entry("fully-observed", "sees=walls | fully-observed=true"),
          entry("value-of-seeing", POMDP + "| value-of-seeing=true"),
          entry("correlation", "| correlation=0.5"),
          entry("policy", "model=@/two.csv | policy=@/stay.gv"),
          entry("gamma-a", "| gamma-a=0.5"),
          entry("no-overlap", "| no-overlap=true"),
          entry("fixed", "| fixed=true"),
          entry("rounds", "rounds=2 | rounds=3"),
          entry("state", STATES + "| state=(1,0)"),
          entry("versus", STATES + "| versus=(1,0)"),
          entry("action", "state=G action=up versus=stay | action=left"),
          entry("set", "state=G set=f1 versus=f2 | set=f3"),
          entry("recurrent", "state=G action=up versus=stay | recurrent=true"),
          entry("rule", "state=G action=up versus=stay | rule=anti-optimal"),
          entry("avoid", "state=G avoid=G | avoid=(0,0)"),
          entry("orbit", STATES + "| orbit=rewards"),
          entry("fold", STATES + "orbit=rewards | fold=2"),
          entry("next-power", "state=G action=up versus=stay orbit=rewards | next-power=true"),
          entry("members", STATES + "orbit=rewards | members=5"),
          entry("swap", STATES + "| swap=G;(0,0)"),
          entry("search-steps", STATES + "| search-steps=5"),
          entry("out", "out=a | out=b"),
          entry("overwrite", "| overwrite=true"),
          entry("save-samples", "| save-samples=true"),
          entry("checkpoint-seconds", "| checkpoint-seconds=1"));

  @TempDir Path folder;

  static Stream<String> keys() {
    // A rollout has no checkpoint.
    return Power.optionTable().rows().stream()
        .filter(row -> !row.getFirst().equals("rollout"))
        .map(row -> (String) row.get(1))
        .distinct();
  }

  @ParameterizedTest
  @MethodSource("keys")
  void anOptionChangesTheCheckpointKeyExactlyIfItDecidesResults(String key) throws IOException {
    assertNotNull(CHANGES.get(key), "add an example of the new option");
    writeInputs();
    String[] sides = CHANGES.get(key).replace("@", folder.toString()).split("\\|", 2);
    assertTrue(sides[1].strip().matches(key + "=\\S+"), "only that option may change");
    Table table = Power.optionTable();
    int row = List.of(table.cells("key")).indexOf(key);
    var command =
        Stream.of(Subcommand.values())
            .filter(each -> table.cell(row, "method").equals(each.toString()))
            .findAny()
            .orElse(Subcommand.ESTIMATE);
    JobName before = name(command, sides[0]);
    JobName after = name(command, sides[0] + sides[1]);
    assertEquals(table.cell(row, "decides_results"), !before.equals(after));
  }

  private JobName name(Subcommand command, String words) {
    var given = new HashMap<>(Map.of("model", folder.resolve("room.txt").toString()));
    for (String word : words.split(" ", -1)) {
      if (!word.isEmpty()) {
        given.put(word.split("=", 2)[0], word.split("=", 2)[1]);
      }
    }
    String source = given.remove("model");
    var arguments = new Arguments(OptionTable.join(OptionTable.MODEL, command.options()), given);
    Model model = Models.read(source, arguments.readOptions());
    var recipe = command.recipes(arguments, arguments.settings(), model).getFirst();
    return Estimation.task(new Subject(model), recipe).name();
  }

  private void writeInputs() throws IOException {
    String heading = "action,next_state,observation,probability\n";
    Files.writeString(folder.resolve("room.txt"), "...\n.G.\n");
    Files.writeString(
        folder.resolve("two.csv"),
        "state,action,next_state,probability\na,go,b,1\na,stay,a,1\nb,go,b,1\n");
    Files.writeString(folder.resolve("blind.csv"), heading + "go,b,x,1\nstay,a,x,1\n");
    Files.writeString(folder.resolve("sharp.csv"), heading + "go,b,y,1\nstay,a,x,1\n");
    Files.writeString(
        folder.resolve("stay.gv"),
        """
        digraph {
          "[a_H^a_A]" -> "[stay]__[a_H^a_A]" [weight=1]
          "[b_H^a_A]" -> "[stay]__[b_H^a_A]" [weight=1]
        }""");
    String header = "{'descr': '|u1', 'fortran_order': False, 'shape': (2, 2, 2)}\n";
    Files.writeString(
        folder.resolve("p.npy"),
        "\u0093NUMPY\1\0" + (char) header.length() + "\0" + header + "\1\0\0\1\1\0\1\0",
        StandardCharsets.ISO_8859_1);
  }

  @Test
  void theDefaultsInTheTableAreThoseOfTheSettings() {
    for (Subcommand command : Subcommand.values()) {
      List<Option<?, ?>> options = OptionTable.join(OptionTable.MODEL, command.options());
      var defaults = new HashMap<String, Object>();
      options.forEach(option -> defaults.put(option.key(), option.byDefault()));
      Map<String, Object> needed =
          command == Subcommand.COMPARE ? Map.of("state", "(0,0)", "versus", "(0,1)") : Map.of();
      defaults.putAll(needed);
      var given = new Arguments(options, defaults);
      var none = new Arguments(options, needed);
      Model model = Models.read("grid:2x2");
      assertEquals(none.readOptions(), given.readOptions());
      assertEquals(none.beliefs(), given.beliefs());
      assertEquals(
          StoredOptions.of(command.recipes(none, none.settings(), model).getFirst()),
          StoredOptions.of(command.recipes(given, given.settings(), model).getFirst()));
    }
  }

  @Test
  void textObjectsAndSettingsGiveOneTable() {
    Power power = Power.of("grid:2x3", Map.of("slip", "1/5", "bias", "left=0.1", "no-stay", "yes"));
    Power typed =
        Power.of("grid:2x3", Map.of("slip", 0.2, "bias", Map.of("left", 0.1), "no_stay", true));
    Settings settings = Settings.DEFAULT.withSamples(100).withRewards(Rewards.beta(2, 5));
    Table expected =
        Table.concat(Stream.of(0.5, 1.0).map(settings::withGamma).map(power::estimate).toList());
    assertEquals(
        expected,
        power.estimate(Map.of("gamma", "0.5,1", "samples", "1e2", "rewards", "beta(2,5)")));
    assertEquals(
        expected,
        typed.estimate(
            Map.of("gamma", List.of(0.5, 1), "samples", 1e2, "rewards", Rewards.beta(2, 5))));
  }

  @Test
  void aModelAndRewardsFromMemoryAreStoredAndToldApart() {
    Power power = Power.of(Models.read("grid:1x2").mdp());
    Path out = folder.resolve("out");
    Rewards first = Rewards.array(DoubleBuffer.wrap(new double[] {0, 1, 1, 0}), 2);
    Rewards second = Rewards.array(DoubleBuffer.wrap(new double[] {0, 1, 1, 0.5}), 2);
    Table table = power.estimate(Map.of("rewards", first, "out", out, "save-samples", true));
    assertEquals(table.number(0, "power"), StoredRun.open(out).table().number(0, "power"));
    assertTrue(Files.exists(out.resolve("power.npy")));
    assertThrows(
        BadInputException.class, () -> power.estimate(Map.of("rewards", second, "out", out)));
    assertNotEquals(
        table, power.estimate(Map.of("rewards", second, "out", out, "overwrite", true)));
  }

  @Test
  void aMonitorHearsTheNotesAndTheEnd() throws IOException {
    Path out = folder.resolve("out");
    Map<String, Object> options = Map.of("gamma", "0.5,0.9", "samples", 3001, "out", out);
    Power.of("grid:2x2").estimate(options);
    String job = StoredRun.open(out).jobs().getFirst().name().toString();
    Files.writeString(out.resolve("checkpoints/" + job + ".ckpt"), "torn");
    List<String> heard = new ArrayList<>();
    var monitor =
        new Monitor() {
          @Override
          public synchronized void progress(long done, long expected) {
            heard.add(done + " of " + expected);
          }

          @Override
          public synchronized void note(String text) {
            heard.add(text);
          }
        };
    Power.of("grid:2x2").withMonitor(monitor).estimate(options);
    assertEquals(
        1, heard.stream().filter(text -> text.contains("is damaged")).count(), heard::toString);
    assertEquals("6002 of 6002", heard.getLast());
  }

  @Test
  void aRefusalNamesItsOption() {
    Power power = Power.of("grid:2x2");
    Map.<String, Object>of(
            "gama",
            0.5,
            "slip",
            0.1,
            "gamma",
            List.of(),
            "samples",
            1.5,
            "seed",
            List.of(1, 2),
            "save-samples",
            true,
            "threads",
            0)
        .forEach(
            (key, value) ->
                assertEquals(
                    List.of(key),
                    assertThrows(BadInputException.class, () -> power.estimate(Map.of(key, value)))
                        .keys()));
  }
}
