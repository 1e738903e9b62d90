package org.potentia.format;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.potentia.testing.Faults.assertRefused;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.potentia.model.GridOptions;
import org.potentia.model.Model;
import org.potentia.model.Sight;
import org.potentia.testing.Folders;

/** The two ways to make a POMDP of an MDP: a table of observations, and a grid's sight. */
class ObservationsTest extends ReaderTest {
  private static final String HEADER = "action,next_state,observation,probability\n";
  private static final GridOptions BLIND = GridOptions.DEFAULT.withSight(Sight.NOTHING);

  private static Model observed(Path model, Path observations) {
    return Models.read(
        model.toString(), ReadOptions.DEFAULT.withObservations(observations.toString()));
  }

  private Model flip(String observations) {
    return observed(
        write("flip.csv", "state,action,next_state\na,go,b\nb,go,a\n"),
        write("seen.csv", observations));
  }

  private Model grid(String drawing, GridOptions options) {
    return Models.read(write("g.txt", drawing).toString(), ReadOptions.DEFAULT.withGrid(options));
  }

  @ParameterizedTest
  @CsvSource({
    "note, note, left, s1, nothing 1",
    "tiger, tiger, listen, tiger_left, 'hear_left 0.85, hear_right 0.15'",
    "tiger, tiger-deaf, listen, tiger_left, silence 1",
    "tiger, tiger-roar, listen, tiger_right, 'silence 0.5, hear_right 0.5'"
  })
  void theExamplesOpen(String mdp, String table, String action, String next, String row) {
    Model model =
        observed(Folders.dataset(mdp + ".csv"), Folders.dataset(table + "-observations.csv"));
    assertEquals(row, seen(model, action, next));
  }

  @Test
  void theHashFollowsTheObservationsButNotHowTheyAreWritten() {
    String hash = flip(HEADER + "go,a,x,1\ngo,b,y,1\n").hash();
    assertEquals(hash, flip("Next State;Observation\na;x\nb;y\n").hash());
    assertNotEquals(hash, flip(HEADER + "go,a,x,1\ngo,b,x,0.5\ngo,b,y,0.5\n").hash());
    assertNotEquals(hash, Models.read(folder.resolve("flip.csv").toString()).hash());
  }

  @Test
  void faultsNameTheFileAndLine() {
    assertRefused(
        () -> flip(HEADER + "go,a,x,1\ngo,b,x,0.5\n"),
        "seen.csv:3: the observations in state 'b' after action 'go': the probabilities sum to 0.5");
    assertRefused(() -> flip(HEADER + "go,c,x,1\n"), "seen.csv:2: the model has no state 'c'");
    assertRefused(() -> flip(HEADER + "run,a,x,1\n"), "seen.csv:2: the model has no action 'run'");
    assertRefused(() -> flip(HEADER + "go,a,x,1\n"), "seen.csv: action 'go' can lead to state 'b'");
    assertRefused(
        () -> Models.read("grid:2x2", new ReadOptions(BLIND, "seen.csv", null)),
        "has observations already");
  }

  @Test
  void seeingWallsKeepsTheMoves() {
    String drawing = "....\n#..G\n";
    GridOptions options = GridOptions.DEFAULT.withTerminal("G");
    Model model = grid(drawing, options.withSight(Sight.WALLS));
    assertEquals(transitions(grid(drawing, options)), transitions(model));
    assertEquals("up+down+left 1", seen(model, "left", "(0, 0)"));
    assertEquals("up 1", seen(model, "right", "(0, 1)"));
    assertEquals("up 1", seen(model, "right", "(0, 2)"));
    assertEquals("terminal 1", seen(model, "right", "(1, 3)"));
  }

  @Test
  void aBlindAgentMayTryEveryMove() {
    Model model = grid(".G", BLIND.withTerminal("G").withStay(false).withSlip(0.4));
    assertEquals(1, pomdp(model).observationCount());
    assertEquals(
        """
        (0, 0) up: (0, 0) 0.9, (0, 1) 0.1
        (0, 0) down: (0, 0) 0.9, (0, 1) 0.1
        (0, 0) left: (0, 0) 0.9, (0, 1) 0.1
        (0, 0) right: (0, 0) 0.3, (0, 1) 0.7
        (0, 1) up: (0, 1) 1
        (0, 1) down: (0, 1) 1
        (0, 1) left: (0, 1) 1
        (0, 1) right: (0, 1) 1
        """,
        transitions(model));
    assertTrue(pomdp(model).start().isEmpty());
  }
}
