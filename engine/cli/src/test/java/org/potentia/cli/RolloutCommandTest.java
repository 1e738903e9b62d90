package org.potentia.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import de.siegmar.fastcsv.reader.NamedCsvRecord;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.stream.ImageInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.potentia.internal.format.array.NpyReader;
import org.potentia.model.Grid;
import org.potentia.model.GridOptions;
import org.potentia.model.Mdp;
import org.potentia.model.Model;
import org.potentia.testing.ExactSolution;
import org.potentia.testing.Folders;

class RolloutCommandTest {
  @TempDir Path folder;

  private static List<NamedCsvRecord> rollout(Object... args) {
    return Run.of(Stream.concat(Stream.of("rollout", "--format", "csv"), Stream.of(args)).toArray())
        .rows();
  }

  private static double share(List<NamedCsvRecord> rows, String column, String value) {
    return (double) rows.stream().filter(row -> row.getField(column).equals(value)).count()
        / rows.size();
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 5, 77, 299})
  void everyActionIsOptimalForTheSampleThatEstimateSaves(int sample) {
    Run.of(
            "estimate",
            "grid:4x5",
            "--slip",
            0.4,
            "--seed",
            9,
            "--samples",
            300,
            "--save-samples",
            "--out",
            folder,
            "--format",
            "csv")
        .rows();
    Mdp mdp = Model.of(Grid.open(4, 5, GridOptions.DEFAULT.withSlip(0.4))).mdp();
    double[] rewards = new double[mdp.stateCount()];
    NpyReader.open(folder.resolve("rewards.npy")).readRow(sample, rewards);
    var exact = new ExactSolution(mdp, 0.9, rewards);

    List<NamedCsvRecord> rows =
        rollout(
            "grid:4x5",
            "--slip",
            0.4,
            "--seed",
            9,
            "--sample",
            sample,
            "--start",
            "2,3",
            "--steps",
            200);

    assertEquals("(2, 3)", rows.getFirst().getField("state"));
    for (NamedCsvRecord row : rows.subList(0, 200)) {
      int state = mdp.state(row.getField("state"));
      int taken =
          IntStream.range(mdp.firstChoice(state), mdp.endChoice(state))
              .filter(choice -> mdp.actionName(choice).equals(row.getField("action")))
              .findFirst()
              .orElseThrow();
      assertEquals(rewards[state], Double.parseDouble(row.getField("reward")), 1e-7);
      assertEquals(exact.power(state), exact.nextValue(taken), 1e-6);
    }
  }

  @Test
  void tiesAndChanceMovesAreDrawnByTheirProbabilities() throws IOException {
    Path model =
        Files.writeString(
            folder.resolve("m.csv"),
            "state,action,next_state,probability\na,x,a,0.2\na,x,b,0.8\na,y,a,0.2\na,y,b,0.8\nb,x,a,0.2\nb,x,b,0.8\n");
    List<NamedCsvRecord> rows = rollout(model, "--steps", 20_000);
    assertEquals(0.8, share(rows, "state", "b"), 0.015);
    assertEquals(0.1, share(rows, "action", "y"), 0.01);
    assertNotEquals(
        share(rows, "state", "b"),
        share(rollout(model, "--steps", 20_000, "--play-seed", 1), "state", "b"));
  }

  @Test
  void twoAgentsWithOneRewardGoToItTogether() throws IOException {
    // The joint states are in order of H's cell and then A's, so this rewards H at 2 with A at 0.
    Path rewards = Files.writeString(folder.resolve("r.csv"), "0,0,0,0,0,0,1,0,0\n");
    List<NamedCsvRecord> rows =
        rollout("grid:1x3", "--correlation", 1, "--rewards", rewards, "--steps", 3);
    assertEquals(
        List.of(
            List.of("0", "(0, 0)", "(0, 2)", "right", "left", "0.0", "0.0"),
            List.of("1", "(0, 1)", "(0, 1)", "right", "left", "0.0", "0.0"),
            List.of("2", "(0, 2)", "(0, 0)", "stay", "stay", "1.0", "1.0"),
            List.of("3", "(0, 2)", "(0, 0)", "", "", "1.0", "1.0")),
        rows.stream().map(NamedCsvRecord::getFields).toList());
  }

  @Test
  void aGifHasAFrameForEachStep() throws IOException {
    Path file = folder.resolve("play.GIF");
    rollout("grid:2x2", "--no-overlap", "--steps", 2, "--animation", file);
    ImageReader reader = ImageIO.getImageReadersByFormatName("gif").next();
    try (ImageInputStream in = ImageIO.createImageInputStream(file.toFile())) {
      reader.setInput(in);
      assertEquals(3, reader.getNumImages(true));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"fig1.csv", "garnet-2000.csv"})
  void modelsThatAreNoGridsAreAnimatedToo(String model) throws IOException {
    Path file = folder.resolve("play.html");
    rollout(Folders.dataset(model), "--steps", 2, "--animation", file);
    assertTrue(Files.readString(file).contains("id=\"view-2\""));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "--start 9,9 | --start: the model has no state '9,9'",
        "--no-overlap --start 0,0 --start-a 0,0 | no play can start at '0,0'",
        "--sample -1 | there is no sample -1",
        "--steps 0 | --steps 0",
        "--correlation 0,1 | one --correlation",
        "--animation play.mp4 | name a .gif or .html file",
        "--animation missing/play.gif | no folder",
        "--animation play.gif --steps 501 | at most 500 steps"
      })
  void badOptionsAreRefused(String options, String message) {
    Run run = Run.of((Object[]) ("rollout grid:2x2 " + options).split(" "));
    assertEquals(2, run.status());
    assertTrue(run.err().contains(message), run.err());
  }

  @Test
  void anAnimationReplacesNoFileUnlessAsked() throws IOException {
    Path file = Files.writeString(folder.resolve("mine.html"), "mine");
    assertEquals(2, Run.of("rollout", "grid:2x2", "--animation", file).status());
    assertEquals("mine", Files.readString(file));
    rollout("grid:2x2", "--animation", file, "--overwrite");
    assertNotEquals("mine", Files.readString(file));
  }
}
