package org.potentia.estimate;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.potentia.Power;
import org.potentia.model.BadInputException;
import org.potentia.model.Mdp;
import org.potentia.table.Table;

/** Variables' columns, {@code --by}, {@code --where} and ranges of discounts. */
class RowsTest {
  /** The two states with x = 1 both lead to the last, and so have the same POWER in each sample. */
  private static final Power MODEL =
      Power.of(
          Mdp.builder()
              .add("x=2 gamma=a", "left", "x=1 gamma=a", 1)
              .add("x=2 gamma=a", "right", "x=1 gamma=b", 1)
              .add("x=1 gamma=a", "on", "x=2 gamma=b", 1)
              .add("x=1 gamma=b", "on", "x=2 gamma=b", 1)
              .build());

  @Test
  void variablesAreTheLastColumns() {
    Table table = MODEL.estimate(Map.of("samples", 100));
    assertEquals(List.of("value_high", "x", "var_gamma"), table.columns().subList(11, 14));
    assertArrayEquals(new Object[] {2L, 1L, 1L, 2L}, table.cells("x"));
    Table actions = MODEL.estimate(Map.of("samples", 100, "table", "actions"));
    assertEquals(List.of("a", "a", "a", "b", "b"), actions.texts("var_gamma"));
    assertEquals(12, Power.of("grid:2x2").estimate(Map.of("samples", 100)).columns().size());
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, 0.9, 1})
  void aGroupsIntervalAllowsForItsMembersCorrelation(double gamma) {
    Table states = MODEL.estimate(Map.of("gamma", gamma));
    Table groups = MODEL.estimate(Map.of("gamma", gamma, "by", "x"));
    assertEquals(List.of("x", "gamma", "power"), groups.columns().subList(0, 3));
    assertArrayEquals(new Object[] {2, 2}, groups.cells("states"));
    assertEquals(states.number(1, "power"), groups.number(0, "power"), 1e-6);
    assertEquals(states.number(1, "power_se"), groups.number(0, "power_se"), 1e-7);
    assertEquals(
        (states.number(0, "power") + states.number(3, "power")) / 2,
        groups.number(1, "power"),
        1e-9);
  }

  @Test
  void whereKeepsRowsAsTheyWereAndComesBeforeBy() {
    Table states = MODEL.estimate(Map.of());
    assertEquals(states.rows().subList(2, 4), MODEL.estimate(Map.of("where", "gamma=b")).rows());
    Table groups = MODEL.estimate(Map.of("where", "gamma=b", "by", List.of("x", "gamma")));
    assertArrayEquals(states.slice(2, 4).numbers("power"), groups.numbers("power"), 1e-12);
  }

  @Test
  void anActionIsPooledOverTheStatesThatOfferIt() {
    Table groups = MODEL.estimate(Map.of("table", "actions", "by", "x"));
    assertEquals(List.of("on", "left", "right", "stay"), groups.texts("action"));
    assertArrayEquals(new Object[] {2, 1, 1, 1}, groups.cells("states"));
    assertArrayEquals(
        new double[] {1, 0.5, 0.5, 1}, groups.numbers("optimality_probability"), 0.01);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '/',
      value = {
        "by/y/it has x, gamma",
        "by/x,x/once",
        "where/x=1&x=2/no state meets",
        "gamma/0:1/FIRST:LAST:STEP",
        "gamma/0.5:0.01:0.99/longer than",
        "gamma/0:1:0/100,000",
        "gamma/0:1:1e-999/100,000"
      })
  void refuses(String key, String value, String remedy) {
    var refusal = assertThrows(BadInputException.class, () -> MODEL.estimate(Map.of(key, value)));
    assertTrue(refusal.getMessage().contains(remedy), refusal.getMessage());
    assertEquals(key, refusal.keys().getFirst());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '/',
      value = {
        "0.1:0.3:0.1/[0.1, 0.2, 0.3]",
        "0.5:0.99:0.2/[0.5, 0.7, 0.9, 0.99]",
        "1:0:0.5,0.9/[1.0, 0.5, 0.0, 0.9]"
      })
  void aRangeHasBothItsEnds(String range, String gammas) {
    Table table = Power.of("grid:1x1").estimate(Map.of("gamma", range, "samples", 4));
    assertEquals(gammas, table.texts("gamma").toString());
  }
}
