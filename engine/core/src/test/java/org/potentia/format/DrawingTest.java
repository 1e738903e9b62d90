package org.potentia.format;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.potentia.testing.Faults.assertRefused;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.potentia.internal.model.Graphemes;
import org.potentia.model.Grid;
import org.potentia.model.GridOptions;
import org.potentia.model.Model;

class DrawingTest extends ReaderTest {
  private static final String LAKE = "SFFH\nFHFF\nFFFG\n";
  private static final String DOTS = "#####\n#..##\n#.#.#\n#####\n";
  private static final String SPACES = "######\n#s # #\n#  #  \n######\n";
  private static final String OPEN = "S..#\n.#..\n...G\n";

  private Model drawn(String text, GridOptions options) {
    return Models.read(write("g.txt", text).toString(), ReadOptions.DEFAULT.withGrid(options));
  }

  private void assertSame(String clean, String typed) {
    Grid grid = Grid.drawn(clean.lines().toList(), GridOptions.DEFAULT);
    assertEquals(Model.of(grid).hash(), read("g.txt", typed).hash(), typed);
  }

  private static String spaced(String text, String separator) {
    return text.replaceAll("(?<=.)(?=.)", separator);
  }

  @ParameterizedTest
  @ValueSource(strings = {LAKE, DOTS, SPACES, OPEN, "#####\n#. G#\n#.#\n"})
  void marginsAndTitlesAreNotCells(String clean) {
    for (String typed :
        List.of(
            clean,
            clean.indent(4),
            clean.indent(2).replace(' ', '\u00A0'),
            clean.replace("\n", "  \n"),
            clean.replaceFirst("\n", " \n"),
            clean.replace("\n", "\n\n"),
            " \n" + clean + "  ")) {
      assertSame(clean, typed);
      for (String title :
          List.of(
              "Level 1\n\n",
              "The two rooms\n",
              "# Level one\n",
              "; 12\n",
              "Maze\n\n",
              "A maze\n=======\n")) {
        assertSame(clean, title + typed);
      }
      assertSame(clean, "```\n" + typed + "\n```\n");
      assertSame(clean, typed + "\n\nS = start\n# = wall\n");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {LAKE, DOTS, OPEN})
  void separatorsAreNotCells(String clean) {
    for (String separator : List.of(" ", "  ", ",", ", ")) {
      assertSame(clean, spaced(clean, separator));
      assertSame(clean, "Level 1\n\n" + spaced(clean, separator).indent(3).replace("\n", " \n"));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "S  \n # \n  G",
        "     \n  #  \n     ",
        "   \n   ",
        "abc\n...\ndef",
        "S G",
        "-----\n--w--\n-----",
        "# #\n# #",
        "..$\n.@.",
        "#..\n#\n#.",
        "  ###\n###.#\n#...#\n#####"
      })
  void whatIsDrawnOnPurposeStays(String text) {
    assertSame(text, text);
  }

  @Test
  void aRectangleOfWallsAndDotsIsReadAsItStands() {
    var random = new Random(1);
    for (int i = 0; i < 500; i++) {
      int width = random.nextInt(1, 8);
      var text = new StringBuilder("S" + ".".repeat(width - 1) + "\n");
      for (int row = random.nextInt(6); row > 0; row--) {
        random.ints(width, 0, 6).forEach(c -> text.append("##...G".charAt(c)));
        text.append('\n');
      }
      assertSame(text.toString(), text.toString());
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"X", "█", "@", "1", "Z", "🧱", "⬛️", "🧑‍🌾"})
  void otherWallsMustBeNamed(String wall) {
    String text = DOTS.replace("#", wall);
    assertRefused(() -> read("g.txt", text), "g.txt", "--walls '" + Graphemes.of(wall).getFirst());
    assertEquals(
        read("g.txt", DOTS).hash(), drawn(text, GridOptions.DEFAULT.withWalls(wall)).hash());
    assertEquals(20, drawn(text, GridOptions.DEFAULT.withWalls("")).mdp().stateCount());
  }

  @ParameterizedTest
  @ValueSource(strings = {"⬜️", "e\u0301", "👍🏽", "🇳🇿", "👨‍👩‍👧", ".\u200B"})
  void aCellIsWhatAPersonSeesAsACharacter(String cell) {
    assertSame(DOTS, DOTS.replace(".", cell));
    assertEquals(
        4,
        drawn(DOTS.replace(".", cell), GridOptions.DEFAULT.withTerminal(cell))
            .mdp()
            .absorbingCount());
  }

  @Test
  void refusesWhatIsAmbiguous() {
    assertRefused(() -> read("g.txt", "..X\n...\n"), "--walls 'X'");
    assertRefused(() -> read("g.txt", "+--+\n|  |\n+--+\n"), "--walls '+-|'");
    assertRefused(
        () -> read("g.txt", spaced(SPACES, " ").replace("#    \n", "#   #\n")), "could separate");
    assertRefused(() -> read("g.txt", "  S #\n    G\n"), "cells or a margin");
    assertRefused(() -> read("g.txt", DOTS + "\n" + DOTS), "g.txt:5", "empty line");
    assertRefused(() -> read("g.txt", "Rooms\n..\n.\n"), "g.txt:1", "title or a row");
    assertRefused(() -> read("g.txt", "[\n \"SFFH\",\n \"FFFG\"\n]\n"), "quotes or brackets");
  }
}
