package org.potentia.model;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.potentia.testing.Faults.assertRefused;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.potentia.testing.Rows;

class ExplorerTest {
  private record Lamp(int level, boolean on) {}

  private static Explorer<Lamp> lamp() {
    return Explorer.from(
        new Lamp(0, false),
        (lamp, next) -> {
          if (lamp.level < 2) {
            next.add("turn", new Lamp(lamp.level + 1, lamp.on), 0.25)
                .add("flip", new Lamp(lamp.level, !lamp.on))
                .add("turn", lamp, 0.5)
                .add("turn", new Lamp(9, true), 0)
                .add("turn", lamp, 0.25);
          }
        });
  }

  @Test
  void statesAreFoundBreadthFirstAndNamedByTheirVariables() {
    Model model =
        lamp()
            .variable("level", Lamp::level)
            .variable("on", Lamp::on)
            .label("lit", Lamp::on)
            .build();
    assertEquals(
        List.of(
            "level=0 on=false turn {level=0 on=false=0.75, level=1 on=false=0.25}",
            "level=0 on=false flip {level=0 on=true=1.0}"),
        Rows.of(model.mdp()).subList(0, 2));
    assertEquals(6, model.mdp().stateCount());
    assertEquals(2, model.mdp().absorbingCount());
    assertEquals(model.mdp().transitionCount() - 2, model.mdp().givenTransitionCount());
    assertArrayEquals(model.states("on=true"), model.states("lit"));
    assertEquals(-1, model.mdp().findState("level=9 on=true"));
  }

  @Test
  void statesThatVariablesDoNotTellApartKeepTheirOwnNames() {
    Model model = lamp().variable("on", Lamp::on).build();
    assertEquals("Lamp[level=0, on=false]", model.mdp().stateName(0));
    assertEquals(3, model.states("on=true").length);
    assertRefused(() -> lamp().names(lamp -> "x").build(), "two unequal states are named 'x'");
  }

  @Test
  void namesWithOneHashCodeAreToldApart() {
    Mdp mdp =
        Explorer.from("Aa", (_, next) -> next.add("go", "BB")).variable("x", x -> x).build().mdp();
    assertEquals(List.of(0, 1), List.of(mdp.state("x=Aa"), mdp.state("x=BB")));
  }

  @Test
  void aFaultNamesItsStateAndAction() {
    for (double chance : new double[] {0.5, 0, -1, Double.NaN}) {
      assertRefused(
          () -> Explorer.from(7, (n, next) -> next.add("go", n, chance)).build(),
          "state '7': action 'go': the probabilit");
    }
  }

  @Test
  void aSearchReportsProgressAndStopsAtItsLimit() {
    var reports = new ArrayList<List<Integer>>();
    Explorer<Integer> ring =
        Explorer.<Integer>from(0, (n, next) -> next.add("go", (n + 1) % 2000))
            .progress((explored, found) -> reports.add(List.of(explored, found)));
    assertEquals(2000, ring.limit(2000).build().mdp().stateCount());
    assertEquals(List.of(List.of(1024, 1025), List.of(2000, 2000)), reports);
    assertRefused(() -> ring.limit(1999).build(), "more than 1,999 states", "raise the limit");
  }

  @Test
  void moreProbabilitiesThanThereAreCodesAreKept() {
    int count = 40_000;
    Mdp mdp =
        Explorer.<Integer>from(
                1, (n, next) -> next.add("go", n % count + 1, 0.5 / n).add("go", n, 1 - 0.5 / n))
            .build()
            .mdp();
    for (int s = 0; s < count; s++) {
      assertEquals(0.5 / (s + 1), mdp.probability(s, (s + 1) % count));
    }
  }
}
