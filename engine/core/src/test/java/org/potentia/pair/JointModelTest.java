package org.potentia.pair;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.potentia.testing.Faults.assertRefused;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.potentia.format.Models;
import org.potentia.model.Mdp;
import org.potentia.model.MdpBuilder;
import org.potentia.model.Model;

final class JointModelTest {
  private static Model coin() {
    return model(Mdp.builder().add("x", "toss", "x", 0.75).add("x", "toss", "y", 0.25));
  }

  private static Model model(MdpBuilder builder) {
    return Model.of(builder.build());
  }

  @Test
  void agentsMoveIndependently() {
    assertEquals(
        Map.of("x_H^x_A", 0.5625, "x_H^y_A", 0.1875, "y_H^x_A", 0.1875, "y_H^y_A", 0.0625),
        Pairs.dynamics(JointModel.of(coin(), false)).get("x_H^x_A toss toss"));
  }

  @Test
  void aCollisionLeavesTheStateUnchangedButSwappingIsAllowed() {
    var dynamics = Pairs.dynamics(JointModel.of(Models.read("grid:1x2"), true));
    String apart = "(0, 0)_H^(0, 1)_A";
    assertEquals(8, dynamics.size());
    assertEquals(Map.of(apart, 1.0), dynamics.get(apart + " right stay"));
    assertEquals(Map.of("(0, 1)_H^(0, 0)_A", 1.0), dynamics.get(apart + " right left"));
    assertEquals(
        Map.of("x_H^y_A", 1.0),
        Pairs.dynamics(JointModel.of(coin(), true)).get("x_H^y_A toss stay"));
  }

  @Test
  void aStateWithoutActionsAbsorbsBothAgents() {
    var joint = JointModel.of(model(Mdp.builder().add("a_H^b_A", "l_H^r_A", "c_H^d_A", 1)), false);
    assertEquals(List.of("stay"), joint.actions(Agent.A, 1));
    assertEquals("c", joint.place(Agent.H, 1));
  }

  @Test
  void refusesModelsThatCannotHoldTwoAgents() {
    assertRefused(() -> JointModel.of(Models.read("grid:1x1"), true), "--no-overlap", "room");
    assertRefused(() -> JointModel.of(Models.read("grid:300x300"), false), "two agents", "limit");
    assertRefused(
        () -> JointModel.of(model(Mdp.builder().add("a_H^b_A", "go", "a_H^b_A", 1)), false),
        "state 'a_H^b_A'",
        "'go'");
    assertRefused(
        () -> JointModel.of(model(Mdp.builder().add("a_H^b_A", "l_H^r_A", "end", 1)), false),
        "'end'");
  }

  @Test
  void refusesAPolicyForAnotherModel(@TempDir Path folder) throws IOException {
    var joint = JointModel.of(Models.read("grid:1x2"), false);
    Map<String, String> causes =
        Map.of(
            "[(0, 0)_H^(0, 0)_A]\" -> \"[up]__[(0, 0)_H^(0, 0)_A]", "but not 'up'",
            "[(0, 0)_H^(0, 0)_A]\" -> \"[stay]__[(0, 0)_H^(0, 0)_A]", "no action for state",
            "[(0, 0)_H^(5, 5)_A]\" -> \"[stay]__[(0, 0)_H^(5, 5)_A]", "no state");
    for (var entry : causes.entrySet()) {
      String graph = "digraph { \"" + entry.getKey() + "\" [weight=1] }";
      var policy = SeedPolicy.read(Files.writeString(folder.resolve("seed.gv"), graph));
      assertRefused(() -> policy.on(joint), "seed.gv", entry.getValue());
    }
  }
}
