package org.potentia.internal.format.world;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.potentia.internal.model.Graphemes;
import org.potentia.model.GridOptions;
import org.potentia.model.Mdp;
import org.potentia.model.Model;
import org.potentia.model.Variable;

/** Properties of seeded random drawings. */
class RandomWorldsTest extends WorldTest {
  private static final String LEGEND =
      "|A = agent|X = box|O = box, belt(right)|> = belt(right)|v = belt(down)|< = belt(left)"
          + "|V = vase|K = key|D = door(K)|W = wall|B = button(W)|P = patrol(down)|G = ghost"
          + "|E = end|I = end(0.3)";
  private static final List<String> PIECES =
      List.of("X", "X", "O>", "Ov<", "V", "KD", "WB", "P", "G", "E", "I", "##");

  private Model randomWorld(int seed) throws IOException {
    var random = new Random(seed);
    var cells = new ArrayList<>(List.of("A", seed % 2 == 0 ? "X" : "O"));
    for (int i = 0; i < 3; i++) {
      cells.addAll(Graphemes.of(PIECES.get(random.nextInt(PIECES.size()))));
    }
    cells.addAll(Collections.nCopies(12 - cells.size(), "."));
    Collections.shuffle(cells, random);
    boolean turns = seed % 5 == 0;
    GridOptions options =
        GridOptions.DEFAULT
            .withSlip(seed % 3 == 0 ? random.nextDouble() : 0)
            .withSideways(!turns && random.nextBoolean())
            .withStay(random.nextBoolean());
    String drawing = String.join("", cells).replaceAll(".{4}", "$0|");
    return world(drawing + LEGEND + (turns ? "|moves = turns" : ""), options);
  }

  static IntStream seeds() {
    return IntStream.range(0, 60);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void aRandomWorldIsSoundAndReadsBackTheSame(int seed) throws IOException {
    Model model = randomWorld(seed);
    Mdp mdp = model.mdp();
    double[] ones = new double[mdp.stateCount()];
    Arrays.fill(ones, 1);
    for (int choice = 0; choice < mdp.choiceCount(); choice++) {
      assertEquals(1, mdp.expectation(choice, ones), 1e-14);
    }
    List<Variable> solids =
        model.variables().stream().filter(it -> it.name().matches("agent|box\\d*")).toList();
    assertTrue(solids.size() > 1);
    for (int s = 0; s < mdp.stateCount(); s++) {
      int state = s;
      List<String> cells =
          solids.stream().map(it -> it.value(state)).filter(it -> !it.equals("gone")).toList();
      assertEquals(cells.size(), Set.copyOf(cells).size(), mdp.stateName(s));
      assertEquals(s, mdp.state(mdp.stateName(s)));
    }
    Model back = converted(model, seed % 4 == 1 ? "a.gv" : "a.csv");
    assertEquals(model.hash(), back.hash());
    assertEquals(model.variables(), back.variables());
  }
}
