package org.potentia.internal.format.world;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.potentia.testing.Faults.assertRefused;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.potentia.model.GridOptions;
import org.potentia.model.Mdp;
import org.potentia.model.Model;
import org.potentia.testing.Rows;

class WorldRulesTest extends WorldTest {
  /** Each row: a world, sure actions from its start, and the state to which they lead. */
  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          AX..||A = agent|X = box; right right right; agent=(0,2) box=(0,3)
          AXX.||A = agent|X = box; right; agent=(0,0) box1=(0,1) box2=(0,2)
          A.|X.|.X|..||A = agent|X = box; down down; agent=(2,0) box1=(2,1) box2=(3,0)
          AXD.K||A = agent|X = box|D = door(K)|K = key; right; agent=(0,0) box=(0,1) key=(0,4)
          OO>.|A...||A = agent|O = box, belt(right)|> = belt(right); stay; agent=(1,0) box1=(0,0) box2=(0,2)
          OO>.|A...||A = agent|O = box, belt(right)|> = belt(right); stay stay; agent=(1,0) box1=(0,1) box2=gone
          O>|.A||A = agent|O = box, belt(right)|> = belt(right); up stay; agent=(0,1) box=(0,0)
          OvP|A..||A = agent|O = box, belt(right)|P = box, belt(left)|v = belt(down); stay; agent=(1,0) box1=(0,1) box2=gone
          VAV||A = agent|V = vase; right left; agent=(0,1) vase1=whole vase2=broken
          KAD.||A = agent|K = key|D = door(K); right; agent=(0,1) key=(0,0)
          KAD.||A = agent|K = key|D = door(K); left right right right; agent=(0,3) key=held
          KAD.k||A = agent|K = key|k = key|D = door(k); left right right; agent=(0,1) key1=held key2=(0,4)
          BAW.||A = agent|B = button(W)|W = wall; right; agent=(0,1) button=up
          BAW.||A = agent|B = button(W)|W = wall; left right right; agent=(0,2) button=pressed
          BAI||A = agent|B = button(I)|I = end; left right right; agent=(0,2) button=pressed ended=no
          BAI||A = agent|B = button(I)|I = end; right stay; agent=(0,2) button=up ended=I
          P..|A##||A = agent|P = patrol(left); stay stay; agent=(1,0) patrol=(0,2) patrol_facing=left
          P.A||A = agent|P = patrol(right); left; agent=(0,1) patrol=gone patrol_facing=gone
          AG||A = agent|G = ghost; right; agent=(0,1) ghost=(0,0) ended=ghost
          AEG||A = agent|G = ghost|E = end; right; agent=(0,1) ghost=(0,1) ended=ghost
          AD.||moves = turns|A = agent|D = door; toggle forward; agent=(0,1) facing=right door=open
          KAD||moves = turns|A = agent(left)|K = key|D = door(K); pickup left left toggle toggle drop; agent=(0,1) facing=right key=held door=closed
          KAK||moves = turns|A = agent(left)|K = key; pickup left left pickup; agent=(0,1) facing=right key1=held key2=(0,2)
          """)
  void aPlayEndsWhereTheRulesSay(String text, String actions, String end) throws IOException {
    Mdp mdp = world(text).mdp();
    String state = mdp.stateName(0);
    for (String action : actions.split(" ", -1)) {
      Map<String, Double> next = Rows.at(mdp, state).get(action);
      assertEquals(1, next.size());
      state = next.keySet().iterator().next();
    }
    assertEquals(end, state);
  }

  private static Map<String, Double> first(Model model, String action) {
    return Rows.at(model.mdp(), model.mdp().stateName(0)).get(action);
  }

  @Test
  void anEndWithAChanceAndAGhostAreIndependent() throws IOException {
    assertEquals(
        Map.of(
            "agent=(0,1) ghost=(0,3) ended=no", 0.375,
            "agent=(0,1) ghost=(0,3) ended=I", 0.125,
            "agent=(0,1) ghost=(0,1) ended=ghost", 0.5),
        first(world("AIG.||A = agent|I = end(1/4)|G = ghost"), "right"));
  }

  @Test
  void slipDrawsAmongAllActionsOrGoesSideways() throws IOException {
    String text = "A.|..||A = agent";
    GridOptions slip = GridOptions.DEFAULT.withSlip(0.5);
    assertEquals(
        Map.of("agent=(0,0)", 0.25, "agent=(0,1)", 0.625, "agent=(1,0)", 0.125),
        first(world(text, slip.withStay(false)), "right"));
    Model sideways = world(text, slip.withSideways(true));
    assertEquals(
        Map.of("agent=(0,0)", 0.25, "agent=(0,1)", 0.5, "agent=(1,0)", 0.25),
        first(sideways, "right"));
    assertEquals(Map.of("agent=(0,0)", 1.0), first(sideways, "stay"));
    assertEquals(
        List.of("up", "down", "left", "right", "stay"),
        List.copyOf(Rows.at(sideways.mdp(), "agent=(0,0)").keySet()));
  }

  @Test
  void otherGridOptionsAreRefused() {
    assertRefused(() -> world("A.||A = agent", GridOptions.DEFAULT.withWrap(true)), "only --slip");
    assertRefused(
        () -> world("A.||A = agent|moves = turns", GridOptions.DEFAULT.withSideways(true)),
        "leave out --sideways");
  }

  @Test
  void aCharacterLabelsTheStatesWhoseAgentIsOnIt() throws IOException {
    Model model = world("AV.L||A = agent|V = vase|L = floor");
    assertArrayEquals(model.states("agent=(0,0)"), model.states("A"));
    assertEquals(2, model.states("A").length);
    assertArrayEquals(model.states("agent=(0,3)"), model.states("L & vase=broken"));
  }

  @Test
  void aWorldFarTooLargeIsRefusedByWhatMultipliesItsStates() {
    String room = "A.........|" + ".G.G.G.G..|..........|".repeat(3) + "V.........|";
    assertRefused(
        () -> world(room + "|A = agent|G = ghost|V = vase"),
        "a.world: the model has more than",
        "80 cells, which are multiplied by 12 ghosts (about 10^23 times), 1 vase (about 2 times)");
  }

  @Test
  void manyThingsThatMakeFewStatesAreNotRefused() throws IOException {
    // The vases up to the k-th are broken, and the agent is at one of those or at its start.
    Model hall = world("A" + "V".repeat(80) + "||A = agent|V = vase");
    assertEquals(81 * 82 / 2, hall.mdp().stateCount());
    assertEquals(81, hall.states("vase80=broken").length);
  }
}
