package org.potentia.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.potentia.store.StoredRun;

/** Potentia replaces, moves and deletes only what it wrote itself and is unchanged. */
@DisabledOnOs(OS.WINDOWS)
class UserFilesTest {
  private static final String MODEL = "state,action,next_state\ns,l,a\ns,r,b\n";
  private static final String ESTIMATE = "estimate grid:1x2 --samples=9 --out=@";
  private static final String SWEEP = "sweep ~/sweep.yaml --out=@";
  private static final String REPORT = "report @ --pictures=0";

  /** Each command, with the names that {@code --overwrite} lets it replace. */
  private static final Map<String, String> COMMANDS =
      Map.of(
          ESTIMATE,
          "states.csv",
          ESTIMATE + " --table=actions",
          "actions.csv",
          ESTIMATE + " --save-samples",
          "states.csv rewards.npy power.npy",
          "estimate grid:1x2 --samples=40 --save-samples --out=@",
          "states.csv rewards.npy power.npy",
          "pair grid:1x2 --samples=9 --save-samples --out=@",
          "states.csv rewards.npy power.npy power_a.npy rewards_a.npy",
          "bench grid:1x2 --seconds=0.001 --solver=auto --out=@",
          "bench.csv",
          SWEEP,
          "results.csv",
          "sweep ~/many.yaml --out=@",
          "results.csv",
          REPORT,
          "report.html");

  @TempDir Path home;
  @TempDir Path out;

  private Run run(String command) throws IOException {
    Files.writeString(home.resolve("sweep.yaml"), "model: grid:1x2\nsamples: 9\n");
    Files.writeString(
        home.resolve("many.yaml"),
        "model: grid:1x2\nsamples: 9\nseed: " + Stream.iterate(0, i -> i + 1).limit(52).toList());
    return Run.of(
        Stream.of(command.split(" ", -1))
            .map(word -> word.replace("@", out.toString()).replace("~", home.toString()))
            .toArray());
  }

  private Run succeed(String command) throws IOException {
    Run run = run(command);
    assertEquals(0, run.status(), run.err());
    return run;
  }

  private void assertRefused(String command, String name) throws IOException {
    Run run = run(command);
    assertEquals(2, run.status(), run.err());
    assertTrue(run.err().contains(out.resolve(name).toString()), run.err());
  }

  private Path put(String name, String content) throws IOException {
    Files.createDirectories(out.resolve(name).getParent());
    return Files.writeString(out.resolve(name), content);
  }

  private List<String> files() throws IOException {
    try (Stream<Path> all = Files.walk(out)) {
      return all.filter(Files::isRegularFile).map(f -> out.relativize(f).toString()).toList();
    }
  }

  /** Whatever the commands leave in a folder, and the names that they use only for a while. */
  private SortedSet<String> everyName() throws IOException {
    SortedSet<String> names = new TreeSet<>();
    for (String command : new TreeSet<>(COMMANDS.keySet())) {
      succeed(command + " --overwrite");
      if (command.equals(ESTIMATE)) {
        succeed("report @");
      }
      names.addAll(files());
      if (command.contains("--save-samples")) {
        String job = StoredRun.open(out).jobs().getFirst().name().toString();
        Stream.of("power", "power_a", job + ".ckpt")
            .forEach(name -> names.add("checkpoints/samples-" + job + "/" + name));
      }
    }
    names.addAll(List.of("checkpoints/rows.scratch", ".potentia-1-states.csv.partial"));
    PathUtils.cleanDirectory(out);
    return names;
  }

  @Test
  void foreignFilesOutlastAnySequenceOfCommands() throws IOException {
    SortedSet<String> names = everyName();
    assertTrue(names.containsAll(List.of("checkpoints/1.bundle", "figures/power.png")));
    Set<String> records = Set.of(".potentia-run.json", ".potentia-report.json");
    List<String> commands = new ArrayList<>(new TreeSet<>(COMMANDS.keySet()));
    var random = new Random(1);
    int successes = 0;
    for (int trial = 0; trial < 24; trial++) {
      // With every name taken no command gets far, so most trials leave some free.
      double share = trial == 0 ? 1 : random.nextDouble();
      Map<String, String> mine = new HashMap<>();
      Path target = Files.writeString(home.resolve("target"), "linked");
      for (String name : names) {
        boolean fatal = records.contains(name) || name.startsWith("models");
        if (trial == 0 || random.nextDouble() < (fatal ? share / 8 : share)) {
          Path file = put(name, "mine " + name);
          if (random.nextInt(5) == 0 && !name.endsWith("lock")) {
            Files.delete(file);
            Files.createSymbolicLink(file, target);
          }
          mine.put(name, Files.readString(file));
        }
      }
      for (int step = 0; step < 8; step++) {
        String command = commands.get(random.nextInt(commands.size()));
        boolean overwrite = trial > 0 && random.nextBoolean();
        Run run = run(command + (overwrite ? " --overwrite" : ""));
        String about = "trial " + trial + ": " + command + ": " + run.err();
        assertTrue(run.status() == 0 || run.status() == 2, about);
        if (run.status() == 0) {
          successes++;
        }
        if (overwrite) {
          List<String> written = new ArrayList<>(List.of(COMMANDS.get(command).split(" ", -1)));
          if (!command.equals(REPORT)) {
            Collections.addAll(written, "run.json", "status.json");
            names.stream().filter(name -> name.startsWith("models")).forEach(written::add);
          }
          for (String name : written) {
            if (mine.containsKey(name) && !holds(name, mine.get(name))) {
              assertTrue(Files.exists(out.resolve(name)), name + " is gone in " + about);
              mine.remove(name);
            }
          }
        }
        for (Map.Entry<String, String> file : mine.entrySet()) {
          assertTrue(holds(file.getKey(), file.getValue()), file.getKey() + " in " + about);
        }
        assertEquals("linked", Files.readString(target), about);
        // The user may also edit what Potentia wrote.
        List<String> theirs =
            files().stream()
                .filter(name -> !mine.containsKey(name) && !records.contains(name))
                .filter(name -> !name.startsWith("models"))
                .sorted()
                .toList();
        if (!theirs.isEmpty() && random.nextInt(3) == 0) {
          String name = theirs.get(random.nextInt(theirs.size()));
          mine.put(name, Files.readString(put(name, "edited " + name)));
        }
      }
      PathUtils.cleanDirectory(out);
    }
    assertTrue(successes > 60, successes + " commands did their work");
  }

  private boolean holds(String name, String content) throws IOException {
    Path file = out.resolve(name);
    return Files.exists(file) && new String(Files.readAllBytes(file), ISO_8859_1).equals(content);
  }

  @Test
  void aRunBesideItsModelLeavesItAndItsNeighbours() throws IOException {
    List<String> names = List.of("actions.csv", "results.csv", "power.npy", "report.html");
    for (String name : names) {
      put(name, MODEL);
    }
    succeed("estimate @/actions.csv --samples=9 --out=@");
    succeed("estimate @/actions.csv --samples=9 --out=@ --seed=1 --overwrite");
    assertRefused("estimate @/actions.csv --table=actions --out=@ --overwrite", "actions.csv");
    for (String name : names) {
      assertEquals(MODEL, Files.readString(out.resolve(name)));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "estimate @/states.csv --out=@",
        "bench @/bench.csv --out=@",
        "estimate @/m.csv --observations=@/states.csv --out=@",
        "sweep @/sweep.yaml --out=@",
        "convert @/m.csv --out=@/m.csv",
        "convert @/link.csv --out=@/m.csv"
      })
  void noInputIsReplaced(String command) throws IOException {
    for (String name : List.of("m.csv", "states.csv", "bench.csv", "results.csv")) {
      put(name, MODEL);
    }
    if (command.contains("observations")) {
      put("m.csv", "state,action,next_state\ns,l,s\n");
      put("states.csv", "action,next_state,observation,probability\nl,s,o,1\n");
    }
    put("sweep.yaml", "model: results.csv");
    Files.createSymbolicLink(out.resolve("link.csv"), out.resolve("m.csv"));
    Run run = run(command + " --overwrite");
    assertEquals(2, run.status(), run.err());
    assertTrue(run.err().contains("is an input"), run.err());
  }

  @ParameterizedTest
  @ValueSource(strings = {"states.csv", "run.json", "status.json", "rewards.npy", "power.npy"})
  void anEditIsReplacedOnlyWhenAsked(String name) throws IOException {
    String command = ESTIMATE + " --save-samples";
    succeed(command);
    Path file = Files.writeString(out.resolve(name), "\n", StandardOpenOption.APPEND);
    byte[] edited = Files.readAllBytes(file);
    assertRefused(command, name);
    assertArrayEquals(edited, Files.readAllBytes(file));
    succeed(command + " --overwrite");
    succeed(command);
  }

  @ParameterizedTest
  @ValueSource(strings = {"checkpoints", "models", "earlier", "figures"})
  void nothingIsWrittenThroughALinkedFolder(String name) throws IOException {
    succeed(ESTIMATE);
    Path elsewhere = Files.createDirectory(home.resolve("elsewhere"));
    if (Files.exists(out.resolve(name))) {
      PathUtils.deleteDirectory(out.resolve(name));
    }
    Files.createSymbolicLink(out.resolve(name), elsewhere);
    String command = name.equals("figures") ? "report @" : ESTIMATE + " --table=actions";
    assertRefused(command + " --overwrite", name);
    assertTrue(PathUtils.isEmpty(elsewhere));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "rollout grid:1x2 --steps=1 --animation=@/a.gif",
        "convert grid:1x2 --out=@/a.csv"
      })
  void aLinkIsReplacedAndNeverFollowed(String command) throws IOException {
    String name = command.substring(command.indexOf("@/") + 2);
    Path link = Files.createSymbolicLink(out.resolve(name), home.resolve("absent"));
    assertRefused(command, name);
    succeed(command + " --overwrite");
    assertTrue(Files.isRegularFile(link, NOFOLLOW_LINKS));
    assertFalse(Files.exists(home.resolve("absent")));
  }

  @Test
  void aReportReplacesOnlyItsOwnFiles() throws IOException {
    succeed(ESTIMATE);
    put("figures/mine.png", "mine");
    succeed("report @");
    succeed("report @");
    put("figures/power.svg", "retouched");
    assertRefused("report @", "figures/power.svg");

    assertTrue(succeed(ESTIMATE + " --seed=1 --overwrite").err().contains("earlier"));
    assertTrue(Files.exists(out.resolve("earlier/1/figures/power.png")));
    assertTrue(Files.exists(out.resolve("earlier/1/report.html")));
    assertTrue(holds("figures/power.svg", "retouched") && holds("figures/mine.png", "mine"));
  }

  @Test
  void aReportIgnoresArraysThatAreNotTheRuns() throws IOException {
    succeed(ESTIMATE + " --save-samples");
    assertTrue(StoredRun.open(out).hasSamples());
    succeed(ESTIMATE + " --seed=1 --overwrite");
    for (String name : List.of("rewards.npy", "power.npy")) {
      Files.move(out.resolve("earlier/1/" + name), out.resolve(name));
    }
    assertFalse(StoredRun.open(out).hasSamples());
  }

  @Test
  void aReportRefusesATableThatWasSorted() throws IOException {
    String command = ESTIMATE + " --gamma=0.5,0.9";
    succeed(command);
    Path table = out.resolve("states.csv");
    List<String> lines = new ArrayList<>(Files.readAllLines(table));
    Collections.sort(lines.subList(1, lines.size()));
    Files.write(table, lines);
    assertRefused(REPORT, "states.csv");

    Files.move(table, home.resolve("sorted.csv"));
    succeed(command);
    succeed(REPORT);
  }

  @ParameterizedTest
  @ValueSource(strings = {ESTIMATE, SWEEP})
  void aRepeatRestoresTheModels(String command) throws IOException {
    succeed(command);
    PathUtils.deleteDirectory(out.resolve("models"));
    succeed(command);
    succeed(REPORT);
  }

  @Test
  void aCopyWithoutTheHiddenFilesStillWorks() throws IOException {
    succeed(ESTIMATE + " --save-samples");
    succeed(REPORT);
    Files.delete(out.resolve(".potentia-run.json"));
    Files.delete(out.resolve(".potentia-report.json"));
    succeed("estimate grid:1x2 --samples=40 --save-samples --out=@");
    assertTrue(Files.exists(out.resolve("earlier/1/report.html")));
  }
}
