package org.potentia.internal.generate;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.potentia.testing.Faults.assertRefused;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.potentia.model.Grid;
import org.potentia.model.GridOptions;
import org.potentia.model.GridSize;
import org.potentia.model.Mdp;
import org.potentia.model.Model;
import org.potentia.testing.Folders;

class GeneratorsTest {
  private static Mdp connected(List<String> drawing) {
    Mdp mdp = Model.of(Grid.drawn(drawing, GridOptions.DEFAULT)).mdp();
    var seen = new BitSet();
    for (var open = new ArrayDeque<>(List.of(0)); !open.isEmpty(); ) {
      int state = open.pop();
      if (!seen.get(state)) {
        seen.set(state);
        for (int c = mdp.firstChoice(state); c < mdp.endChoice(state); c++) {
          open.push(mdp.target(mdp.firstTransition(c)));
        }
      }
    }
    assertEquals(mdp.stateCount(), seen.cardinality(), String.join("\n", drawing));
    return mdp;
  }

  private static int cycles(Mdp grid) {
    int corridors = (grid.choiceCount() - grid.stateCount()) / 2;
    return corridors - grid.stateCount() + 1;
  }

  @Test
  void gridsOfEverySmallSizeAreConnected() {
    for (int height = 1; height <= 12; height++) {
      for (int width = 1; width <= 12; width++) {
        var size = new GridSize(height, width);
        assertEquals(0, cycles(connected(Drawings.maze(size, 0, height))));
        int holes = (height - 1) / 2 * ((width - 1) / 2);
        assertEquals(holes, cycles(connected(Drawings.maze(size, 1, height))));
        for (int side = 1; side <= 4; side++) {
          connected(Drawings.rooms(size, side, 1, width));
          connected(Drawings.rooms(size, side, side, width));
        }
      }
    }
  }

  @Test
  void fourRoomsHaveFourDoors() {
    assertEquals(
        4 * 25 + 4 * 2, connected(Drawings.rooms(new GridSize(11, 11), 5, 2, 3)).stateCount());
  }

  @Test
  void theDatasetsComeFromTheirSeeds() throws IOException {
    List<String> rooms = Files.readAllLines(Folders.dataset("rooms.txt"));
    assertEquals(rooms, Drawings.rooms(new GridSize(63, 63), 15, 2, 1));
    assertNotEquals(rooms, Drawings.rooms(new GridSize(63, 63), 15, 2, 2));
    assertEquals(
        Files.readAllLines(Folders.dataset("labyrinth.txt")),
        Drawings.maze(new GridSize(71, 71), 0.1, 1));
  }

  @Test
  void aGarnetHasItsShapeAndEvenProbabilities() {
    Mdp mdp = RandomMdps.garnet(2000, 2, 3, 5);
    assertEquals(2000 * 2 * 3, mdp.transitionCount());
    assertEquals(Model.of(mdp).hash(), Model.of(RandomMdps.garnet(2000, 2, 3, 5)).hash());
    int large = 0;
    for (int c = 0; c < mdp.choiceCount(); c++) {
      large += mdp.probability(mdp.firstTransition(c)) > 0.5 ? 1 : 0;
    }
    // On the simplex of three, an entry exceeds 1/2 with probability 1/4; the deviation is 27.
    assertTrue(Math.abs(large - 1000) < 110, "was " + large);
  }

  @Test
  void refusesImpossibleRequests() {
    assertRefused(() -> RandomMdps.garnet(2, 1, 3, 0), "branching");
    int most = Integer.MAX_VALUE;
    assertRefused(() -> RandomMdps.garnet(most, most, most, 0), "limit");
    assertRefused(() -> Drawings.maze(new GridSize(most, most), 0, 0), "limit");
    assertRefused(() -> Drawings.rooms(new GridSize(9, 9), 2, 3, 0), "door");
  }
}
