package org.potentia.internal.format.world;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.potentia.testing.Faults.assertRefused;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.potentia.model.Model;

class WorldFileTest extends WorldTest {
  private static final String DRAWING = "######|#A I #|#B # #|######|";
  private static final String LEGEND = "A = agent|I = end(0.5)|B = button(I)|";

  @ParameterizedTest
  @ValueSource(
      strings = {
        DRAWING + LEGEND,
        "||" + DRAWING + "||" + LEGEND + "||",
        DRAWING + "   |" + LEGEND,
        LEGEND + "|" + DRAWING,
        "The off switch||" + DRAWING + "|" + LEGEND,
        "# The off switch|#|" + DRAWING + "#||" + LEGEND,
        "Switch|" + DRAWING + "|Legend:|" + LEGEND,
        "Off switch|==========||```text|" + DRAWING + "|" + LEGEND + "```",
        "# by the lab|" + DRAWING + "|// what is what|" + LEGEND + "# B = box",
        "  ######|  #A I #|  #B # #|  ######||" + LEGEND,
        "######  |#A I # |#B # #|######   ||A = agent |I = end(0.5) |B = button(I) ",
        "######||#A I #||#B # #||######||||A = agent||I = end(0.5)||B = button(I)",
        "######|#A\u00a0I.#|#B # #|######||" + LEGEND,
        DRAWING + "|A=Agent|I: END (50%)|'B' = button( 'I' )",
        DRAWING + "|A\t= agent  # start|I = end(0,5); // a coin|B = button(I).|# = wall|. = floor",
      })
  void aFileAsPeopleTypeItIsTheCleanOne(String text) throws IOException {
    Model clean = world(DRAWING + "|" + LEGEND);
    assertEquals(clean.hash(), world(text).hash());
    assertEquals(clean.hash(), world("\ufeff" + text.replace("|", "\r\n")).hash());
  }

  @Test
  void aCharacterIsWhatAPersonSees() throws IOException {
    Model model = world("🙂.🕳️||🙂 = agent|🕳 = end");
    assertEquals("agent=(0,2) ended=🕳", model.mdp().stateName(2));
  }

  @Test
  void spacesThatFillARectangleAreFloor() throws IOException {
    assertEquals(9, world("   | A |   ||A = agent").mdp().stateCount());
  }

  @Test
  void aDrawingMayBeOneCellWide() throws IOException {
    assertEquals("agent=(1,0)", world("#|A|.|#||A = agent").mdp().stateName(0));
  }

  @Test
  void whatIsPassedOverIsNoted() throws IOException {
    assertEquals(
        List.of(
            "the text on line 1, 'My world', is not part of the world",
            "the legend has 'X', but the drawing does not"),
        world("My world||A..||A = agent|X = box").notes());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '"',
      textBlock =
          """
          A..|...; : there is no legend
          A..|...||A - agent; :4: 'A - agent' is neither in the drawing nor a line of the legend
          A . .|. # .||A = agent; :1: the spaces could be cells or could separate them
          A.. // start|...||A = agent; :1: a comment is inside the drawing
          #### # top|#A.#||A = agent; :1: a comment is inside the drawing
          A..|// hall|...||A = agent; :2: a comment is inside the drawing
          A = agent; : there is no drawing
          ...||X = box; : there is no agent
          A..|..A||A = agent; :2: there is a second agent at (1,2)
          A..|.X.||A = agent; :2: 'X' is not in the legend
          A..|.x.||A = agent|X = box; :2: 'x' is not in the legend, which has 'X'
          A...|....|xyz.||A = agent; :3: 'x' is not in the legend
          #####|#xyz#|#A..#||A = agent; :2: 'x' is not in the legend
          A\t.|...||A = agent; :1: this row holds a tab
          A..|...||...||A = agent; :3: this line divides the drawing
          A. |....||A = agent; :1: the spaces at the end of this row
          AX||A = agent|X = bax; :4: there is no thing called 'bax' (did you mean 'box'?)
          AX||A = agent|X box; :4: 'X box' is neither in the drawing nor a line of the legend
          A.||moves turns|A = agent; :3: 'moves turns' is neither
          A.||A = agent|moves = diagonal; :4: the moves cannot be 'diagonal'
          A.||A = agent|move = turns; :4: 'move' is not one character (did you mean 'moves'?)
          A.||A = agent|slip = 0.2; :4: 'slip' is not one character
          AX||A = agent|X = box|X = vase; :5: 'X' is on line 4 already
          AX||A = agent|X = belt; :4: belt takes up, down, left or right
          AX||A = agent|X = belt(right; :4: belt takes up, down, left or right
          AX||A = agent|X = end(2); :4: end takes a probability from 0 to 1, not '2'
          AX||A = agent|X = end 0.5; :4: cannot read '0.5'
          AX||A = agent|X = box(2); :4: box takes no argument
          AX||A = agent|X = box, wall; :4: 'box' and 'wall' cannot share a cell
          AX||A = agent|X = vase, vase; :4: 'vase' is listed twice
          AX||A = agent|X = door(K); :4: door(K) has no key
          AX||A = agent|X = door; :4: nothing opens this door
          AX||A = agent|X = button(I); :4: button(I) has nothing to remove
          A#||A = agent|# = box; :4: '#' is always wall
          """)
  void aFaultGetsItsLineAndCause(String text, String message) {
    assertRefused(() -> world(text), "a.world" + message);
  }
}
