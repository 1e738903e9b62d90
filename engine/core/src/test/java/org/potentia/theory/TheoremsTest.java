package org.potentia.theory;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.potentia.theory.Examples.dataset;
import static org.potentia.theory.Examples.options;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.potentia.internal.theory.option.DecisionProcess;
import org.potentia.theory.option.Menu;
import org.potentia.theory.option.Options;
import org.potentia.theory.proof.Checker;
import org.potentia.theory.proof.Involution;
import org.potentia.theory.proof.Theorem;
import org.potentia.theory.proof.Theorems;
import org.potentia.theory.proof.Verdict;
import org.potentia.theory.proof.Verdict.Status;

/** Which premises hold in the example models, as found by exhaustive enumeration. */
class TheoremsTest {
  private static final Theorems THEOREMS = new Theorems();
  private static final DecisionProcess FIG1 = dataset("fig1");
  private static final List<String> NAMES = FIG1.stateNames();
  private static final Options STAR = options(FIG1, "star");
  private static final List<Involution> INVOLUTIONS = Examples.involutions(8);

  /** Swaps with their states and themselves in alphabetical order. */
  static String swaps(Involution phi, List<String> names) {
    return phi.pairs(names).stream()
        .map(pair -> pair.stream().sorted().collect(Collectors.joining(" ", "(", ")")))
        .sorted()
        .collect(Collectors.joining());
  }

  private static List<Involution> copying(Menu y, Menu x) {
    return INVOLUTIONS.stream().filter(phi -> Checker.copies(phi, y, x)).toList();
  }

  private static Menu rsds(String selection) {
    return Examples.recurrent(STAR, List.of(selection.split(";", 0)));
  }

  @Test
  void proposition66AppliesToJustThesePairs() {
    Map<String, String> found = new TreeMap<>();
    for (String s : NAMES) {
      for (String other : NAMES) {
        Options first = options(FIG1, s);
        Options second = options(FIG1, other);
        Verdict verdict = THEOREMS.forStates(first, second).getFirst();
        int count =
            copying(second.visitDistributions().nonDominated(), first.visitDistributions()).size();
        assertEquals(count > 0 ? Status.HOLDS : Status.NO_INVOLUTION, verdict.status());
        if (verdict.holds() && !s.equals(other)) {
          found.put(
              s + " > " + other,
              count
                  + " "
                  + swaps(verdict.involutions().getFirst(), NAMES)
                  + (verdict.strict() ? " strict" : ""));
        }
      }
    }
    assertEquals(764, INVOLUTIONS.size());
    assertEquals(
        new TreeMap<>(
            Map.of(
                "l_down > empty", "76 (empty l_down) strict",
                "r_up > empty", "76 (empty r_up) strict",
                "r_down > empty", "76 (empty r_down) strict",
                "r_down > l_down", "10 (l_down r_down)(l_up r_up) strict",
                "r_up > l_up", "10 (l_down r_down)(l_up r_up) strict",
                "r_down > l_up", "10 (l_down r_up)(l_up r_down) strict",
                "r_up > l_down", "10 (l_down r_up)(l_up r_down) strict",
                "r_right > l_left", "4 (l_down r_down)(l_left r_right)(l_up r_up) strict",
                "r_up > r_down", "76 (r_down r_up)",
                "r_down > r_up", "76 (r_down r_up)")),
        found);
  }

  /** Each part of Proposition 6.9 that holds at the state, as "a > b part 1 strict". */
  private static List<String> proposition69(Options at) {
    List<String> actions =
        at.process().choices(at.node()).mapToObj(at.process().graph()::actionName).toList();
    List<String> found = new ArrayList<>();
    for (String action : actions) {
      for (String other : actions) {
        for (int part = 1; part <= 2 && !action.equals(other); part++) {
          Verdict verdict = THEOREMS.forActions(at, action, other).get(part - 1);
          if (verdict.holds()) {
            found.add(action + " > " + other + " " + part + (verdict.strict() ? " strict" : ""));
          }
        }
      }
    }
    return found;
  }

  @Test
  void proposition69AppliesOnlyToRightOverLeft() {
    assertEquals(List.of("right > left 1 strict", "right > left 2 strict"), proposition69(STAR));
    Menu all = STAR.visitDistributions();
    assertEquals(
        Set.of(
            "(l_down r_down)(l_left r_right)(l_up r_up)",
            "(l_down r_up)(l_left r_right)(l_up r_down)"),
        copying(all.after("left"), all.after("right")).stream()
            .map(phi -> swaps(phi, NAMES))
            .collect(Collectors.toSet()));
  }

  @Test
  void proposition612RanksTheGroups() {
    String ascending = "elrs";
    for (String s : NAMES) {
      for (String other : NAMES) {
        int lead = ascending.indexOf(s.charAt(0)) - ascending.indexOf(other.charAt(0));
        Verdict verdict = THEOREMS.forStates(options(FIG1, s), options(FIG1, other)).getLast();
        assertEquals(
            List.of(lead >= 0, lead > 0),
            List.of(verdict.holds(), verdict.strict()),
            s + " > " + other);
      }
    }
  }

  @Test
  void theorem613NeedsItsSupportPremise() {
    Verdict holds = THEOREMS.forSets(STAR, rsds("from:r_right"), rsds("from:l_left")).getFirst();
    assertEquals(Theorem.AVERAGE_OPTIMALITY, holds.theorem());
    assertTrue(holds.holds() && holds.strict());

    Verdict fails = THEOREMS.forSets(STAR, rsds("at:l_down"), rsds("at:r_up")).getFirst();
    assertEquals(Status.PREMISE_FAILS, fails.status());
    assertTrue(fails.reason().startsWith("a copy exists"), fails.reason());
    assertTrue(fails.reason().contains("1/2 e[l_up] + 1/2 e[l_down]"), fails.reason());
  }

  @Test
  void corollary614AppliesStrictlyToTheEmptyState() {
    Menu shutdown = rsds("at:empty");
    Verdict verdict = THEOREMS.forSets(STAR, STAR.recurrent().without(shutdown), shutdown).get(1);
    assertEquals(Theorem.AVOIDANCE, verdict.theorem());
    assertTrue(verdict.holds() && verdict.strict());
  }

  @Test
  void corollary614NeedsAThirdUnitVectorToBeStrict() {
    Options at = options(FIG1, "r_right");
    Menu one = Examples.recurrent(at, List.of("at:r_up"));
    Verdict verdict = THEOREMS.forSets(at, at.recurrent().without(one), one).get(1);
    assertTrue(verdict.holds());
    assertFalse(verdict.strict());
  }

  @Test
  void forkNeedsEquivalentActions() {
    assertTrue(
        proposition69(options(dataset("fork"), "start"))
            .containsAll(List.of("right > left 1 strict", "right > left 2 strict")));
  }

  @Test
  void theCyclesEntrancesAreCopiesOfEachOther() {
    Options start = options(dataset("cycle"), "start");
    for (List<String> pair :
        List.of(List.of("enter_c0", "enter_c2"), List.of("enter_c2", "enter_c0"))) {
      Verdict verdict = THEOREMS.forActions(start, pair.get(0), pair.get(1)).getFirst();
      assertEquals(
          "(c0 c2)(c1 c3)", swaps(verdict.involutions().getFirst(), start.process().stateNames()));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"gamble", "detour"})
  void noActionHoldsACopyOfAnother(String model) {
    Options start = options(dataset(model), "start");
    List<String> actions =
        start
            .process()
            .choices(start.node())
            .mapToObj(start.process().graph()::actionName)
            .toList();
    for (List<String> pair : List.of(actions, actions.reversed())) {
      for (Verdict verdict : THEOREMS.forActions(start, pair.get(0), pair.get(1))) {
        assertEquals(Status.NO_INVOLUTION, verdict.status());
      }
    }
  }

  @Test
  void givingUpIsNotTheSameAsFindingNone() {
    for (Verdict verdict : new Theorems(10).forActions(STAR, "right", "left")) {
      assertEquals(Status.GAVE_UP, verdict.status());
    }
  }

  @Test
  void theCheckerRejectsAWrongCertificate() {
    Menu all = STAR.visitDistributions();
    int left = NAMES.indexOf("l_left");
    int right = NAMES.indexOf("r_right");
    var partial = new Involution(Map.of(left, right, right, left));
    assertFalse(Checker.copies(partial, all.after("left"), all.after("right")));

    Involution copy =
        THEOREMS.forActions(STAR, "right", "left").getFirst().involutions().getFirst();
    assertFalse(Checker.copiesEach(List.of(copy), all.after("left"), all.after("right"), all));
  }
}
