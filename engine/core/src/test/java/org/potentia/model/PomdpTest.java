package org.potentia.model;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.potentia.testing.Faults.assertRefused;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.LinkedHashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PomdpTest {
  /** The two rooms list the same actions in opposite orders; the yard absorbs. */
  private static final Mdp HOUSE =
      Mdp.builder()
          .add("hall", "wait", "hall", 1)
          .add("hall", "go", "den", 1)
          .add("den", "go", "hall", 0.5)
          .add("den", "go", "yard", 0.5)
          .add("den", "wait", "den", 1)
          .build();

  private static PomdpBuilder darkHouse() {
    PomdpBuilder builder = Pomdp.builder(HOUSE);
    return builder
        .addForAnyAction(builder.state("hall"), builder.observation("dark"), 1)
        .addForAnyAction(builder.state("den"), builder.observation("dark"), 1)
        .addForAnyAction(builder.state("yard"), builder.observation("light"), 1);
  }

  private static Map<String, Double> row(Pomdp pomdp, int action, String next) {
    var seen = new LinkedHashMap<String, Double>();
    int row = pomdp.observationRow(action, HOUSE.state(next));
    for (int e = pomdp.firstEmission(row); e < pomdp.endEmission(row); e++) {
      seen.put(pomdp.observationName(pomdp.observation(e)), pomdp.observationProbability(e));
    }
    return seen;
  }

  @Test
  void actionsAreMatchedByNameAcrossStates() {
    Pomdp pomdp = darkHouse().build();
    int wait = pomdp.action(HOUSE.firstChoice(HOUSE.state("hall")));
    assertEquals(3, pomdp.actionCount());
    assertEquals("wait", HOUSE.actionName(pomdp.choice(HOUSE.state("den"), wait)));
    assertEquals(-1, pomdp.choice(HOUSE.state("yard"), wait));
  }

  @Test
  void anActionsOwnRowWinsAndItsRepeatsAddUp() {
    PomdpBuilder builder =
        darkHouse()
            .add("wait", "den", "creak", 0.25)
            .add("wait", "den", "light", 0)
            .add("wait", "den", "dark", 0.5)
            .add("wait", "den", "creak", 0.25);
    Pomdp pomdp = builder.build();
    assertEquals(Map.of("dark", 0.5, "creak", 0.5), row(pomdp, builder.action("wait"), "den"));
    assertEquals(Map.of("dark", 1.0), row(pomdp, builder.action("go"), "den"));
  }

  @Test
  void roundedDistributionsAreRescaled() {
    PomdpBuilder builder =
        darkHouse().add("go", "den", "dark", 0.99995).start(new double[] {0.49999, 0.49999, 0});
    Pomdp pomdp = builder.build();
    assertEquals(Map.of("dark", 1.0), row(pomdp, builder.action("go"), "den"));
    assertArrayEquals(new double[] {0.5, 0.5, 0}, pomdp.start().orElseThrow());
  }

  @Test
  void faultsNameTheirCause() {
    assertRefused(
        () -> darkHouse().add("go", "den", "dark", 0.9).build(),
        "state 'den' after action 'go': the probabilities sum to 0.9");
    assertRefused(() -> darkHouse().add("go", "den", "dark", Double.NaN), "NaN");
    assertRefused(() -> darkHouse().add("run", "den", "dark", 1), "no action 'run'");
    assertRefused(() -> darkHouse().add("go", "loft", "dark", 1), "no state 'loft'");
    assertRefused(() -> Pomdp.builder(HOUSE).build(), "action 'wait' can lead to state 'hall'");
    assertRefused(
        () -> darkHouse().add("go", "yard", "dark", 1).build(), "'den' and 'yard' look alike");
    assertRefused(
        () -> darkHouse().start(new double[] {0, 0.5, 0.5}),
        "the start belief: states 'den' and 'yard' are both possible");
    assertRefused(
        () -> darkHouse().build().requireSameActions(new double[] {0.5, 0, 0.5}),
        "'hall' and 'yard'");
  }

  @Test
  void theActionTakenCanTellStatesApart() {
    PomdpBuilder builder = darkHouse().add("stay", "yard", "dark", 1);
    assertEquals(Map.of("dark", 1.0), row(builder.build(), builder.action("stay"), "yard"));
  }

  @Test
  void survivesSerialization() throws Exception {
    var bytes = new ByteArrayOutputStream();
    try (var out = new ObjectOutputStream(bytes)) {
      out.writeObject(darkHouse().build());
    }
    try (var in = new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray()))) {
      assertEquals(Map.of("light", 1.0), row((Pomdp) in.readObject(), 1, "yard"));
    }
  }
}
