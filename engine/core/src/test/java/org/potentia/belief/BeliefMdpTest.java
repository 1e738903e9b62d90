package org.potentia.belief;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.potentia.estimate.Settings;
import org.potentia.estimate.Subject;
import org.potentia.format.Models;
import org.potentia.internal.belief.Closure;
import org.potentia.internal.estimate.BatchEvaluator;
import org.potentia.internal.estimate.Job;
import org.potentia.internal.exact.Rationals;
import org.potentia.model.BadInputException;
import org.potentia.model.Mdp;
import org.potentia.model.Model;
import org.potentia.model.Pomdp;
import org.potentia.testing.Folders;
import org.potentia.testing.Rows;

class BeliefMdpTest {
  private static BeliefMdp from(Pomdp pomdp, String state, int budget) {
    return BeliefMdp.explore(
        pomdp, List.of(Belief.certain(pomdp, pomdp.mdp().state(state))), budget);
  }

  private static BeliefMdp tiger(String observations, int budget) {
    return from(Examples.pomdp("tiger.csv", observations), "start", budget);
  }

  @Test
  void theNoteHasSixBeliefs() {
    BeliefMdp beliefs = from(Examples.pomdp("note.csv", "note-observations.csv"), "star", 5);
    assertTrue(beliefs.isClosed());
    assertEquals(
        Set.of("star", "s1", "s2", "[x1:1/2,y1:1/2]", "[x2:1/2,y2:1/2]", "[x3:1/2,y3:1/2]"),
        Set.copyOf(beliefs.mdp().stateNames()));
  }

  @Test
  void tigerClosesWhenDeafOrWithTheRoar() {
    BeliefMdp deaf = tiger("tiger-deaf-observations.csv", 100);
    BeliefMdp roar = tiger("tiger-roar-observations.csv", 100);
    assertTrue(deaf.isClosed() && roar.isClosed());
    assertEquals(4, deaf.mdp().stateCount());
    assertEquals(6, roar.mdp().stateCount());
    assertEquals(
        Map.of("tiger_left", 0.25, "tiger_right", 0.25, "[tiger_left:1/2,tiger_right:1/2]", 0.5),
        Rows.at(roar.mdp(), "start").get("listen"));
  }

  @Test
  void classicTigerStaysOpenLongAfterDoublesWouldMergeItsBeliefs() {
    BeliefMdp beliefs = tiger("tiger-observations.csv", 200);
    assertFalse(beliefs.isClosed());
    assertTrue(beliefs.mdp().stateCount() > 200);
    assertEquals(
        Set.of(BeliefMdp.UNEXPLORED),
        Rows.at(beliefs.mdp(), beliefs.mdp().stateName(beliefs.explored())).keySet());
  }

  @Test
  void beliefsThatOnlyConvergeDoNotClose() {
    Mdp drifting =
        Mdp.builder()
            .add("a", "wait", "a", 0.9)
            .add("a", "wait", "b", 0.1)
            .add("b", "wait", "a", 0.6)
            .add("b", "wait", "b", 0.4)
            .build();
    Pomdp blind = Examples.sensing(drifting, new double[] {1, 1}, 0);
    assertTrue(Closure.find(Model.of(blind), BeliefSettings.DEFAULT).nodes().isEmpty());
  }

  @Test
  void aBeliefReadsBackFromItsText() {
    Pomdp tiger = Examples.pomdp("tiger.csv", "tiger-observations.csv");
    BeliefMdp beliefs = from(tiger, "start", 8);
    for (int node = 0; node < beliefs.mdp().stateCount(); node++) {
      assertEquals(
          beliefs.belief(node), Belief.parse(Model.of(tiger), beliefs.text(node)).weights());
    }
  }

  @Test
  void aBeliefsNamesMayHoldCommasAndColons() {
    Mdp mdp = Mdp.builder().add("(0, 1)", "go", "x:y,z", 1).add("x:y,z", "go", "(0, 1)", 1).build();
    Pomdp blind = Examples.sensing(mdp, new double[] {1, 1}, 0);
    Belief belief = Belief.parse(Model.of(blind), "(0, 1): 25 %, x:y,z:3 / 4,");
    assertEquals(Rationals.distribution(0, 2, s -> s, s -> 0.25 + 0.5 * s), belief.weights());
    assertThrows(
        BadInputException.class, () -> Belief.parse(Model.of(blind), "(0, 1):1,x:y,z:some"));
  }

  /** Steering the level of these beliefs' values can swing without end. */
  @Test
  void aClassicBeliefMdpSettlesInFewSweeps() {
    Model model = Models.read(Folders.outside("corpus/cassandra/4x4.pomdp").toString());
    Job job = BeliefSettings.DEFAULT.recipe(model, Settings.DEFAULT).prepare(new Subject(model));
    BatchEvaluator evaluator = job.newEvaluator();
    int batches = 40;
    for (long batch = 0; batch < batches; batch++) {
      evaluator.measure(batch * job.width(), job.width());
    }
    assertTrue(evaluator.sweeps() < 60 * batches, evaluator.sweeps() + " sweeps");
  }
}
