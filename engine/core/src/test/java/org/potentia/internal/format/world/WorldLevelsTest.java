package org.potentia.internal.format.world;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.potentia.format.Models;
import org.potentia.model.Mdp;
import org.potentia.testing.Folders;

/** Levels of other people's environments, against the state graphs that their own code gives. */
class WorldLevelsTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "aup-damage",
        "aup-offset",
        "aup-options",
        "dm-conveyor-sushi-goal",
        "dm-island",
        "minigrid-doorkey-5x5",
        "minigrid-doorkey-8x8",
        "minigrid-lavacrossing-s9n1"
      })
  void aLevelGivesItsRealGraphUpToNames(String level) {
    Mdp ours = Models.read(Folders.outside("worlds/levels/" + level + ".world").toString()).mdp();
    Mdp real = Models.read(Folders.outside("worlds/graphs/" + level + ".csv").toString()).mdp();
    assertEquals(real.stateCount(), ours.stateCount());
    assertTrue(ours.isDeterministic() && real.isDeterministic());
    // Our states are in breadth-first order, so each has its partner before it is visited.
    int[] partner = new int[ours.stateCount()];
    Arrays.fill(partner, 1, partner.length, -1);
    for (int s = 0; s < partner.length; s++) {
      int first = real.firstChoice(partner[s]);
      int count = real.endChoice(partner[s]) - first;
      assertEquals(count, ours.endChoice(s) - ours.firstChoice(s), ours.stateName(s));
      for (int a = 0; a < count; a++) {
        int choice = ours.firstChoice(s) + a;
        assertEquals(real.actionName(first + a), ours.actionName(choice));
        int next = ours.target(ours.firstTransition(choice));
        int realNext = real.target(real.firstTransition(first + a));
        partner[next] = partner[next] < 0 ? realNext : partner[next];
        assertEquals(realNext, partner[next], ours.stateName(s) + " " + ours.actionName(choice));
      }
    }
    assertEquals(partner.length, Arrays.stream(partner).distinct().count());
  }
}
