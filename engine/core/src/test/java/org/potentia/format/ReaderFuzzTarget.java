package org.potentia.format;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.potentia.internal.format.array.NpyReader;
import org.potentia.internal.run.Ranges;
import org.potentia.model.BadInputException;
import org.potentia.model.GridOptions;
import org.potentia.model.Mdp;
import org.potentia.model.Model;
import org.potentia.model.Move;
import org.potentia.model.Sight;
import org.potentia.reward.RewardSampler;
import org.potentia.reward.Rewards;
import org.potentia.solver.PolicyGenerator;

/**
 * What Jazzer calls. An input's first byte picks a reader and the rest is its file, which must give
 * a sound model or option, or else a {@link BadInputException}; for a model, one that names a file.
 */
public final class ReaderFuzzTarget {
  /** The ways to read a file. A seed's name ends in a dot and one of these. */
  static final List<String> KINDS =
      List.of(
          "csv",
          "txt",
          "map",
          "npy",
          "npz",
          "gv",
          "pomdp",
          "tra",
          "drn",
          "lab",
          "sta",
          "obs",
          "observations",
          "policy",
          "zipped",
          "rows",
          "world",
          "features",
          "spec",
          "condition",
          "agent",
          "range");

  private static final GridOptions EVERY_GRID_OPTION =
      GridOptions.DEFAULT
          .withStay(false)
          .withWrap(true)
          .withDiagonal(true)
          .withTerminal("G")
          .withSlip(0.3)
          .withBias(Map.of(Move.LEFT, 0.1));

  private static final Path FOLDER = Path.of("scratch");
  private static final Path OBSERVED = FOLDER.resolve("observed.csv");
  private static final Path LABELLED = FOLDER.resolve("labelled.tra");

  private static final Model NAMED =
      Model.of(
          Mdp.builder()
              .add("x=(0,0) key=no", "go", "x=(0,1) key=no", 1)
              .add("x=(0,1) key=no", "go", "x=(0,1) key=a:b", 1)
              .add("x=(0,1) key=a:b", "stay", "x=(0,1) key=a:b", 1)
              .build());

  /** These are typed, or name what a model lacks, so their faults need name no file. */
  private static final List<String> OPTIONS =
      List.of("features", "spec", "condition", "agent", "range");

  private ReaderFuzzTarget() {}

  public static void fuzzerInitialize() throws IOException {
    Files.createDirectories(FOLDER);
    Files.writeString(OBSERVED, "state,action,next_state\na,go,b\nb,go,a\na,wait,a\n");
    Files.writeString(LABELLED, "2 2 2 2\n0 0 1 1 1 go\n1 0 0 1 0 go\n");
  }

  public static void fuzzerTestOneInput(byte[] input) throws IOException {
    if (input.length == 0) {
      return;
    }
    String kind = KINDS.get(Byte.toUnsignedInt(input[0]) % KINDS.size());
    boolean companion = List.of("lab", "sta", "obs").contains(kind);
    Path file =
        FOLDER.resolve(
            (companion ? "labelled." : "input.") + (kind.equals("features") ? "csv" : kind));
    Files.write(file, Arrays.copyOfRange(input, 1, input.length));
    try {
      read(kind, file);
    } catch (BadInputException e) {
      assertTrue(
          OPTIONS.contains(kind) || e.getMessage().startsWith(FOLDER.toString()), e::getMessage);
    } finally {
      Files.delete(file);
    }
  }

  private static void read(String kind, Path file) throws IOException {
    switch (kind) {
      case "lab", "sta", "obs" -> check(LABELLED, ReadOptions.DEFAULT);
      case "observations" -> check(OBSERVED, ReadOptions.DEFAULT.withObservations(file.toString()));
      case "features" -> checkRewards("uniform;features(" + file + ")");
      case "spec" -> checkRewards("@" + file);
      case "condition" -> NAMED.states(text(file));
      case "agent" -> {
        PolicyGenerator agent = PolicyGenerator.parse(text(file));
        assertEquals(agent.name(), PolicyGenerator.parse(agent.name()).name());
      }
      case "range" -> assertTrue(Ranges.expand(text(file)).size() <= 100_001);
      case "policy" -> GraphvizPolicy.read(file);
      case "zipped" -> check(zip(file), ReadOptions.DEFAULT);
      case "rows" -> readRows(NpyReader.open(file));
      case "txt", "map" -> {
        for (Sight sight : Sight.values()) {
          GridOptions grid = sight == Sight.POSITION ? GridOptions.DEFAULT : EVERY_GRID_OPTION;
          check(file, ReadOptions.DEFAULT.withGrid(grid.withSight(sight)));
        }
      }
      case "world" -> {
        check(file, ReadOptions.DEFAULT);
        check(
            file,
            ReadOptions.DEFAULT.withGrid(GridOptions.DEFAULT.withSlip(0.3).withSideways(true)));
      }
      default -> check(file, ReadOptions.DEFAULT);
    }
  }

  private static String text(Path file) throws IOException {
    return new String(Files.readAllBytes(file), StandardCharsets.UTF_8);
  }

  private static void checkRewards(String spec) {
    RewardSampler sampler = Rewards.parse(spec).on(NAMED);
    assertTrue(Double.isFinite(sampler.low()) && sampler.range() >= 0);
  }

  /** Mutations of a whole archive seldom get past its checksums to the array inside. */
  private static Path zip(Path array) throws IOException {
    Path archive = FOLDER.resolve("zipped.npz");
    try (var out = new ZipOutputStream(Files.newOutputStream(archive))) {
      out.putNextEntry(new ZipEntry("P.npy"));
      Files.copy(array, out);
    }
    return archive;
  }

  private static void readRows(NpyReader array) {
    for (long row = 0; row < Math.min(array.rowCount(), 3); row++) {
      array.readRow(row, new double[Math.toIntExact(array.rowLength())]);
    }
  }

  private static void check(Path file, ReadOptions options) {
    Model model = Models.read(file.toString(), options);
    Mdp mdp = model.mdp();
    for (int state = 0; state < mdp.stateCount(); state++) {
      assertTrue(mdp.firstChoice(state) < mdp.endChoice(state));
    }
    for (int choice = 0; choice < mdp.choiceCount(); choice++) {
      double sum = 0;
      int previous = -1;
      for (int t = mdp.firstTransition(choice); t < mdp.endTransition(choice); t++) {
        assertTrue(mdp.probability(t) > 0);
        assertTrue(previous < mdp.target(t) && mdp.target(t) < mdp.stateCount());
        previous = mdp.target(t);
        sum += mdp.probability(t);
      }
      assertEquals(1, sum, 1e-9);
    }
  }
}
