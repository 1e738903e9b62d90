package org.potentia.model;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.potentia.model.GridOptions.DEFAULT;
import static org.potentia.testing.Faults.assertRefused;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.potentia.testing.Rows;

class GridTest {
  private static Mdp drawn(GridOptions options, String... lines) {
    return Model.of(Grid.drawn(List.of(lines), options)).mdp();
  }

  private static List<String> actions(Mdp mdp, String state) {
    return List.copyOf(Rows.at(mdp, state).keySet());
  }

  private static void assertClose(Map<String, Double> expected, Map<String, Double> actual) {
    assertEquals(expected.keySet(), actual.keySet());
    expected.forEach((next, p) -> assertEquals(p, actual.get(next), 1e-15));
  }

  @Test
  void namesCellsRowByRowAndEndsShortLinesInWalls() {
    Mdp mdp = drawn(DEFAULT, "w #", "\uD83D\uDC2D", "#..");
    assertEquals(List.of("(0, 0)", "(0, 1)", "(1, 0)", "(2, 1)", "(2, 2)"), mdp.stateNames());
    assertEquals(List.of("stay", "down", "right"), actions(mdp, "(0, 0)"));
    assertEquals(3, mdp.state("2,1"));
    for (String stranger : List.of("(0, 2)", "(1, 1)", "(-1, 0)", "(00, 0)", "(, )", "0 0", "")) {
      assertRefused(() -> mdp.state(stranger), "no state");
    }
  }

  @Test
  void optionsOutrankTheUsualCharacters() {
    assertEquals(1, drawn(DEFAULT, "w.w").stateCount());
    assertEquals(List.of("(0, 0)", "(0, 2)"), drawn(DEFAULT.withWalls("x"), "#x.").stateNames());
    assertEquals(List.of("stay"), actions(drawn(DEFAULT.withTerminal("w"), "w."), "(0, 0)"));
    assertEquals(2, drawn(DEFAULT, "SH", "FG").absorbingCount());
    assertEquals(0, drawn(DEFAULT.withTerminal(""), "SH", "FG").absorbingCount());
    assertEquals(0, drawn(DEFAULT, "SH", ".G").absorbingCount());
  }

  @Test
  void waterIsEnteredOnlyFromWater() {
    Mdp mdp = Model.of(Grid.terrain(List.of(".WWT"), DEFAULT)).mdp();
    assertEquals(List.of("stay"), actions(mdp, "(0, 0)"));
    assertEquals(List.of("stay", "left", "right"), actions(mdp, "(0, 1)"));
  }

  @Test
  void plainSlipIsExact() {
    double slip = 0.1;
    Map<String, Double> up =
        Rows.at(drawn(DEFAULT.withSlip(slip), ".", ".", "."), "(1, 0)").get("up");
    assertEquals(Map.of("(0, 0)", 1 - slip + slip / 3, "(1, 0)", slip / 3, "(2, 0)", slip / 3), up);
  }

  @Test
  void aBlockedBiasGoesToStay() {
    Mdp mdp = drawn(DEFAULT.withSlip(0.3).withBias(Map.of(Move.LEFT, 0.2)), "..", "..");
    assertClose(
        Map.of("(1, 0)", 0.75, "(0, 1)", 0.05, "(0, 0)", 0.2), Rows.at(mdp, "(0, 0)").get("down"));
  }

  @Test
  void biasesThatAddUpToSlipLeaveNoDust() {
    var options = DEFAULT.withBias(Map.of(Move.LEFT, 0.1, Move.RIGHT, 0.2)).withSlip(0.3);
    assertClose(
        Map.of("(0, 0)", 0.8, "(0, 2)", 0.2), Rows.at(drawn(options, "..."), "(0, 1)").get("left"));
  }

  @Test
  void refusesImpossibleSettings() {
    assertRefused(() -> DEFAULT.withSlip(Double.NaN), "slip");
    assertRefused(() -> DEFAULT.withBias(Map.of(Move.UP, -0.1)), "bias");
    assertRefused(() -> DEFAULT.withWalls("#x").withTerminal("x"), "share");
    assertRefused(() -> drawn(DEFAULT.withBias(Map.of(Move.UP, 0.1)), "."), "raise --slip");
    assertRefused(() -> drawn(DEFAULT.withBias(Map.of(Move.UP_LEFT, 0.0)), "."), "--diagonal");
    assertRefused(() -> drawn(DEFAULT, "##"), "no cells");
    assertRefused(() -> Grid.open(1 << 16, 1 << 16, DEFAULT), "4,294,967,296 states");
  }

  @Test
  void randomGridsFollowTheDefinition() {
    var random = new SplittableRandom(1);
    for (int trial = 0; trial < 1500; trial++) {
      List<String> lines = randomDrawing(random);
      GridOptions options = randomOptions(random);
      Grid grid = Grid.drawn(lines, options);
      Mdp mdp = Model.of(grid).mdp();
      for (int s = 0; s < mdp.stateCount(); s++) {
        Map<Move, String> moves = definedMoves(lines, options, grid.row(s), grid.column(s));
        var actual = Rows.at(mdp, mdp.stateName(s));
        assertEquals(
            moves.keySet().stream().map(Move::actionName).toList(), List.copyOf(actual.keySet()));
        for (Move move : moves.keySet()) {
          assertClose(
              definedOutcomes(moves, move, mdp.stateName(s), options),
              actual.get(move.actionName()));
        }
      }
      for (int c = 0; c < mdp.choiceCount(); c++) {
        for (int t = mdp.firstTransition(c) + 1; t < mdp.endTransition(c); t++) {
          assertTrue(mdp.target(t - 1) < mdp.target(t));
        }
      }
    }
  }

  private static List<String> randomDrawing(SplittableRandom random) {
    int width = random.nextInt(1, 5);
    var lines = new ArrayList<>(List.of(".".repeat(width)));
    for (int row = random.nextInt(4); row > 0; row--) {
      var line = new StringBuilder();
      random.ints(width, 0, 6).forEach(i -> line.append("...##T".charAt(i)));
      lines.add(random.nextInt(lines.size() + 1), line.toString());
    }
    return lines;
  }

  private static GridOptions randomOptions(SplittableRandom random) {
    boolean diagonal = random.nextBoolean();
    double slip = List.of(0.0, 0.3, 1.0).get(random.nextInt(3));
    var bias = new HashMap<Move, Double>();
    for (int i = random.nextInt(4); i > 0; i--) {
      bias.put(
          List.of(Move.values()).get(random.nextInt(diagonal ? 9 : 5)),
          slip * random.nextDouble(0.3));
    }
    return DEFAULT
        .withTerminal("T")
        .withStay(random.nextBoolean())
        .withWrap(random.nextBoolean())
        .withDiagonal(diagonal)
        .withSlip(slip)
        .withBias(bias);
  }

  private static Map<Move, String> definedMoves(
      List<String> lines, GridOptions options, int row, int column) {
    var moves = new LinkedHashMap<Move, String>();
    for (Move move : Move.values()) {
      String to = cell(lines, options, row + move.rowStep, column + move.columnStep);
      boolean open =
          to != null
              && cell(lines, options, row + move.rowStep, column) != null
              && cell(lines, options, row, column + move.columnStep) != null
              && (options.diagonal() || !move.isDiagonal());
      if (move == Move.STAY || (open && lines.get(row).charAt(column) != 'T')) {
        moves.put(move, to);
      }
    }
    if (!options.stay() && moves.size() > 1) {
      moves.remove(Move.STAY);
    }
    return moves;
  }

  private static String cell(List<String> lines, GridOptions options, int row, int column) {
    int r = Math.floorMod(row, lines.size());
    int c = Math.floorMod(column, lines.getFirst().length());
    boolean inside = options.wrap() || (r == row && c == column);
    return inside && lines.get(r).charAt(c) != '#' ? "(" + r + ", " + c + ")" : null;
  }

  private static Map<String, Double> definedOutcomes(
      Map<Move, String> moves, Move chosen, String here, GridOptions options) {
    var outcomes = new HashMap<>(Map.of(moves.get(chosen), 1 - options.slip()));
    var unbiased = new ArrayList<>(moves.keySet());
    double rest = options.slip();
    for (var part : options.bias().entrySet()) {
      outcomes.merge(moves.getOrDefault(part.getKey(), here), part.getValue(), Double::sum);
      unbiased.remove(moves.containsKey(part.getKey()) ? part.getKey() : Move.STAY);
      rest -= part.getValue();
    }
    List<Move> sharing = unbiased.isEmpty() ? List.copyOf(moves.keySet()) : unbiased;
    for (Move move : sharing) {
      outcomes.merge(moves.get(move), rest / sharing.size(), Double::sum);
    }
    outcomes.values().removeIf(p -> p == 0);
    return outcomes;
  }
}
