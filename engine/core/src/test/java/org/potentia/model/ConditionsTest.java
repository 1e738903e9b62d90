package org.potentia.model;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConditionsTest {
  private static final Model KEYS =
      named(
              "agent=(1,10) key=(0,0)",
              "agent=(1,2) key=(0,0)",
              "agent=(1,2) key=held",
              "agent=(0,0) key=held")
          .withLabels(Map.of("goal", List.of(3), "a|b", List.of(0)));

  private static Model named(String... names) {
    MdpBuilder builder = Mdp.builder();
    Arrays.stream(names).forEach(builder::state);
    return Model.of(builder.build());
  }

  @Test
  void aCellPicksTheStatesWhoseAgentIsThere() {
    assertArrayEquals(new int[] {1, 2}, KEYS.states("1,2"));
    assertArrayEquals(new int[] {2}, KEYS.states("(1, 2)&key=held"));
  }

  @Test
  void namesSpellVariablesWhoseCellsComeInReadingOrder() {
    assertEquals("[agent, key]", KEYS.variables().toString());
    assertEquals(List.of("(0,0)", "(1,2)", "(1,10)"), KEYS.variable("agent").values());
    assertEquals("held", KEYS.variable("key").value(2));
    assertEquals(
        List.of("-1", "9", "10"),
        named("x=10, y=a", "x=9, y=a", "x=-1, y=a").variable("x").values());
    assertEquals("(1, 2)", named("at=(1, 2) key=in hand").variable("at").value(0));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '/',
      value = {"a=1/b", "a=1 b=2/a=1", "a=1/a=1 b=2", "a=1 a=2/a=2 a=1", "so a=1/so a=2", "a=/a=1"})
  void namesThatDisagreeSpellNone(String first, String second) {
    assertEquals(List.of(), named(first, second).variables());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '/',
      value = {
        "key=held/[2, 3]",
        "key != held/[0, 1]",
        "agent=(1, 2)/[1, 2]",
        "agent==1,2/[1, 2]",
        "agent=(1,2) key=held/[2]",
        "goal | agent=(1,2) & key!=held/[1, 3]",
        "key!=held&&agent=(1,2)||goal/[1, 3]",
        "goal&key!=held/[]",
        "a|b/[0]"
      })
  void picks(String condition, String states) {
    assertEquals(states, Arrays.toString(KEYS.states(condition)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '/',
      value = {
        "kye=held/did you mean 'key'",
        "key=hold/did you mean 'held'",
        "gaol/did you mean 'goal'",
        "held/key=held",
        "key=held agent=(1,2)/join them with &",
        "goal&/on each side"
      })
  void refuses(String condition, String remedy) {
    String message =
        assertThrows(BadInputException.class, () -> KEYS.states(condition)).getMessage();
    assertTrue(message.contains(remedy), message);
  }

  @Test
  void aGridHasItsCharactersAndTheAgentsCell() {
    Model lake = Model.of(Grid.drawn(List.of("FH", "SH"), GridOptions.DEFAULT));
    assertArrayEquals(new int[] {0, 1, 3}, lake.states("H|agent=(0,0)"));
    assertArrayEquals(new int[] {2}, lake.start());
    assertArrayEquals(new int[] {0}, KEYS.start());
  }
}
