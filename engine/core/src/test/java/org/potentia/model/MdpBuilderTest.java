package org.potentia.model;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.potentia.testing.Faults.assertRefused;

import java.math.BigDecimal;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.potentia.internal.model.Numbering;
import org.potentia.testing.Rows;

class MdpBuilderTest {
  private static MdpBuilder scattered() {
    return Mdp.builder()
        .add("a", "go", "sink", 0.25)
        .add("b", "back", "a", 1)
        .add("a", "wait", "a", 1)
        .add("a", "go", "b", 0.5)
        .add("a", "go", "a", 0)
        .add("a", "go", "sink", 0.25);
  }

  @Test
  void gathersRowsAndAddsRepeats() {
    Mdp mdp = scattered().build();
    assertEquals(
        List.of(
            "a go {sink=0.5, b=0.5}", "a wait {a=1.0}", "sink stay {sink=1.0}", "b back {a=1.0}"),
        Rows.of(mdp));
    assertEquals(4, mdp.givenTransitionCount());
    assertEquals(1, mdp.absorbingCount());
  }

  @Test
  void findsAChoiceAgainHoweverLongAgoItWasAdded() {
    MdpBuilder builder = Mdp.builder();
    for (String next : List.of("a", "b")) {
      for (int choice = 0; choice < 100; choice++) {
        builder.add("s" + choice / 25, "go" + choice % 25, next, 0.25);
        builder.add("s" + choice / 25, "go" + choice % 25, next, 0.25);
      }
    }
    Mdp mdp = builder.build();
    assertEquals(100 + 2, mdp.choiceCount());
    assertEquals(200, mdp.givenTransitionCount());
  }

  @Test
  void namesThatDifferOnlyAtTheirStartStayApart() {
    var names =
        List.of(
            "", "\0", "a", "\0a", "\u00e1", "A12345678", "a12345678", "Aa12345678", "Ba12345678");
    var numbering = new Numbering();
    names.forEach(numbering::number);
    assertEquals(names, numbering.names());
    names.forEach(name -> assertEquals(names.indexOf(name), numbering.find(name)));
  }

  @Test
  void canListActingStatesFirst() {
    assertEquals(
        List.of(
            "a go {b=0.5, sink=0.5}", "a wait {a=1.0}", "b back {a=1.0}", "sink stay {sink=1.0}"),
        Rows.of(scattered().actingStatesFirst().build()));
  }

  @Test
  void aNameIsOneStateInEitherUnicodeForm() {
    Mdp mdp = Mdp.builder().add("e\u0301", "go", "\u00e9", 1).build();
    assertEquals(List.of("e\u0301"), mdp.stateNames());
    assertEquals(0, mdp.state("\u00e9"));
  }

  @Test
  void keepsNewChoicesApartUnderOneName() {
    MdpBuilder builder = Mdp.builder().numberedStates(2);
    builder.add(builder.newChoice(1, "x"), 0, 1).add(builder.newChoice(1, "x"), 1, 1);
    Mdp mdp = builder.build();
    assertEquals(List.of("0 stay {0=1.0}", "1 x {0=1.0}", "1 x {1=1.0}"), Rows.of(mdp));
    assertEquals(1, mdp.state("1"));
    for (String stranger : List.of("01", "+1", "2", "-1", "")) {
      assertRefused(() -> mdp.state(stranger), "no state");
    }
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.9999, 0.99992, 1, 1.0001})
  void rescalesALongRowToWithinRounding(double total) {
    int count = 20_001;
    MdpBuilder builder = Mdp.builder().numberedStates(count);
    int choice = builder.newChoice(0, "scatter");
    for (int next = 0; next < count; next++) {
      builder.add(choice, next, total / count);
    }
    Mdp mdp = builder.build();
    BigDecimal excess = BigDecimal.ONE.negate();
    for (int t = 0; t < count; t++) {
      excess = excess.add(new BigDecimal(mdp.probability(t)));
    }
    assertTrue(Math.abs(excess.doubleValue()) <= 0x1p-51, excess::toString);
  }

  @ParameterizedTest
  @ValueSource(
      doubles = {0, 0.9995, 0.99989, 1.00011, 2, -0.4, Double.NaN, Double.POSITIVE_INFINITY})
  void refusesABadRowByPlace(double probability) {
    assertRefused(
        () ->
            Mdp.builder()
                .source("m.csv")
                .line(7)
                .add("hall", "go", "hall", probability)
                .line(8)
                .add("yard", "go", "hall", 1)
                .build(),
        "m.csv:7: state 'hall', action 'go'");
  }

  @Test
  void refusesSizesPastTheLimitsAtOnce() {
    assertRefused(() -> Mdp.builder().numberedStates(1L << 40), "50,000,000 states", "MiB");
    assertRefused(() -> Mdp.builder().reserve(9, 9, Long.MAX_VALUE), "500,000,000 transitions");
    assertRefused(() -> Mdp.builder().build(), "no states");
  }
}
