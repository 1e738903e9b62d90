package org.potentia.internal.report;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.potentia.Power;
import org.potentia.internal.report.TerminalMap.Palette;
import org.potentia.model.Grid;
import org.potentia.model.GridOptions;
import org.potentia.model.Model;
import org.potentia.table.Table;

class TerminalMapTest {
  private static final Grid SMALL = Grid.drawn(List.of("..#..", ".####"), GridOptions.DEFAULT);

  private static String draw(Grid grid, Palette palette, IntToDoubleFunction power) {
    List<String> names = Model.of(grid).mdp().stateNames();
    Table table =
        Table.lazy(
            List.of("state", "gamma", "power", "power_low", "power_high"),
            names.size(),
            state -> Table.row(names.get(state), 0.9, power.applyAsDouble(state), null, null));
    return TerminalMap.of(table, Model.of(grid), palette);
  }

  @Test
  void aWorldHasItsThingsAndAMeanOverItsOtherVariables(@TempDir Path folder) throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("w.world"), "#####\n#AVE#\n#####\n\nA = agent\nV = vase\nE = end\n");
    Model model = Power.of(file.toString()).model();
    Table table =
        Table.lazy(
            List.of("agent", "vase", "gamma", "power", "power_low", "power_high"),
            4,
            row ->
                Table.row(
                    List.of("(1,1)", "(1,1)", "(1,2)", "(1,3)").get(row),
                    row == 0 ? "whole" : "broken",
                    0.9,
                    List.of(0.5, 1.0, 0.5, 0.0).get(row),
                    null,
                    null));
    assertEquals(
        """

        POWER at gamma 0.9
        Each cell has the mean over vase, without absorbing states, which has no interval.
        ##########
        ##A9V0Ex##
        ##########
        0.50 0123456789 0.75   # wall   x absorbing
        A = agent   V = vase   E = end
        """,
        TerminalMap.of(table, model, Palette.NONE));
  }

  @Test
  void withoutColorDigitsRankTheCells() {
    assertEquals(
        """

        POWER at gamma 0.9
        0022##5577
        99########
        0.00 0123456789 1.00   # wall
        """,
        draw(SMALL, Palette.NONE, state -> state / 4.0));
  }

  @Test
  void colorsRunFromPurpleToYellowAndEndWithEachLine() {
    List<String> lines = draw(SMALL, Palette.TRUE_COLOR, state -> state).lines().toList();
    assertTrue(lines.get(2).startsWith("\u001b[38;2;68;1;84m"));
    assertTrue(lines.get(3).startsWith("\u001b[38;2;253;231;37m"));
    assertTrue(lines.get(2).endsWith("\u001b[0m"));
    assertTrue(draw(SMALL, Palette.INDEXED, state -> state).contains("\u001b[38;5;220m"));
  }

  @Test
  void aLargeMapIsAveragedToFit() {
    Grid grid = Grid.open(255, 255, GridOptions.DEFAULT);
    List<String> lines = draw(grid, Palette.NONE, grid::column).lines().toList();
    assertEquals(2 + 32 + 1, lines.size());
    assertTrue(lines.get(33).matches("(?=.{64}$)0+1+2+3+4+5+6+7+8+9+"), lines.get(33));
    assertEquals("0 0123456789 254   (means of 4×4 cells)", lines.getLast());
  }

  @Test
  void noColorWinsUnlessItIsEmpty() {
    assertEquals(Palette.NONE, Palette.of(Map.of("NO_COLOR", "1", "COLORTERM", "truecolor")));
    assertEquals(Palette.TRUE_COLOR, Palette.of(Map.of("NO_COLOR", "", "COLORTERM", "truecolor")));
    assertEquals(Palette.NONE, Palette.of(Map.of("TERM", "dumb")));
    assertEquals(Palette.INDEXED, Palette.of(Map.of()));
  }
}
