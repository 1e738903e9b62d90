package org.potentia.theory;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.potentia.theory.Examples.dataset;
import static org.potentia.theory.Examples.options;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.potentia.format.Models;
import org.potentia.internal.exact.ConvexHull;
import org.potentia.internal.exact.RationalVector;
import org.potentia.internal.theory.option.DecisionProcess;
import org.potentia.model.Mdp;
import org.potentia.theory.option.Menu;
import org.potentia.theory.option.Options;
import org.potentia.theory.option.PastLimitException;

class OptionsTest {
  private static final int STATES = 5;

  @ParameterizedTest
  @CsvSource({
    "star, 11, 5, 6, 5", "empty, 1, 1, 1, 1", "l_left, 4, 2, 2, 2", "l_up, 2, 2, 2, 2",
    "l_down, 2, 2, 2, 2", "r_right, 6, 2, 3, 2", "r_up, 3, 2, 3, 2", "r_down, 3, 2, 3, 2"
  })
  void countsFigureOne(String state, int all, int nonDominated, int rsds, int nonDominatedRsds) {
    Options options = options(dataset("fig1"), state);
    assertEquals(List.of(all, nonDominated), sizes(options.visitDistributions()));
    assertEquals(List.of(rsds, nonDominatedRsds), sizes(options.recurrent()));
  }

  @ParameterizedTest
  @CsvSource({"empty, 1, 1", "left, 4, 2", "right, 6, 2"})
  void restrictsToAnAction(String action, int all, int nonDominated) {
    Menu menu = options(dataset("fig1"), "star").visitDistributions();
    assertEquals(List.of(all, nonDominated), sizes(menu.after(action)));
  }

  private static List<Integer> sizes(Menu menu) {
    return List.of(menu.size(), menu.nonDominated().size());
  }

  @Test
  void writesFormulas() {
    DecisionProcess gamble = dataset("gamble");
    assertEquals(
        List.of(
            "e[start] + γ/(1 - γ) e[home]",
            "e[start] + 3γ/(10(1 - γ)) e[win] + 7γ/(10(1 - γ)) e[lose]",
            "10/(10 - 7γ^2) e[start] + 3γ/((1 - γ)(10 - 7γ^2)) e[win] + 7γ/(10 - 7γ^2) e[lose]"),
        options(gamble, "start").visitDistributions().members().stream()
            .map(outcome -> outcome.formula(gamble.stateNames()))
            .toList());
  }

  @Test
  void differentPoliciesCanGiveOneFunction() {
    var builder = Mdp.builder().add("s", "go", "a", 0.5).add("s", "go", "b", 0.5);
    for (String from : List.of("a", "b")) {
      builder.add(from, "x", "x", 1).add(from, "y", "y", 1);
    }
    assertEquals(
        List.of(3, 2),
        sizes(options(DecisionProcess.of(builder.build()), "s").visitDistributions()));
  }

  @Test
  void matchesTheSeriesOfEveryPolicy() {
    var random = new Random(1);
    for (int i = 0; i < 60; i++) {
      DecisionProcess process = DecisionProcess.of(Examples.random(random, STATES).build());
      Set<List<RationalVector>> expected = new HashSet<>();
      collectSeries(process, new int[STATES], 0, expected);
      Menu menu = Options.at(process, 0).visitDistributions();
      assertEquals(expected.size(), menu.size());
      assertEquals(
          expected,
          menu.members().stream()
              .map(
                  outcome ->
                      IntStream.range(0, 2 * STATES)
                          .mapToObj(t -> outcome.vector(entry -> entry.taylorCoefficient(t)))
                          .toList())
              .collect(Collectors.toSet()));
    }
  }

  private static void collectSeries(
      DecisionProcess process, int[] policy, int state, Set<List<RationalVector>> into) {
    if (state < STATES) {
      for (int choice : process.choices(state).toArray()) {
        policy[state] = choice;
        collectSeries(process, policy, state + 1, into);
      }
      return;
    }
    List<RationalVector> series = new ArrayList<>(List.of(RationalVector.unit(0)));
    while (series.size() < 2 * STATES) {
      var next = RationalVector.builder();
      for (int from : series.getLast().support()) {
        next.add(process.transitions(policy[from]), series.getLast().get(from));
      }
      series.add(next.build());
    }
    into.add(series);
  }

  /** The enumeration asks whether policies are greedy; the definition asks for vertices. */
  @Test
  void nonDominatedOptionsAreTheHullsVertices() {
    var random = new Random(2);
    for (int i = 0; i < 100; i++) {
      Options options = Options.at(DecisionProcess.of(Examples.random(random, STATES).build()), 0);
      BigFraction gamma = BigFraction.of(random.nextInt(1, 97), 97);
      for (Menu menu : List.of(options.visitDistributions(), options.recurrent())) {
        List<RationalVector> points =
            menu.members().stream()
                .map(outcome -> outcome.vector(entry -> entry.at(gamma)))
                .toList();
        assertEquals(
            ConvexHull.vertices(points, new BitSet()).stream()
                .mapToObj(menu.members()::get)
                .toList(),
            menu.nonDominated().members());
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"grid:5x5, policies", "grid:64x64, states can be reached"})
  void refusesPastTheLimit(String model, String cause) {
    DecisionProcess process = DecisionProcess.of(Models.read(model).mdp());
    var refusal = assertThrows(PastLimitException.class, () -> Options.at(process, 0));
    assertTrue(String.valueOf(refusal.getMessage()).contains(cause), refusal.getMessage());
  }
}
