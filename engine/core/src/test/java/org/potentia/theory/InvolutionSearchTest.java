package org.potentia.theory;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.potentia.theory.Examples.options;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.potentia.internal.theory.option.DecisionProcess;
import org.potentia.model.Mdp;
import org.potentia.model.MdpBuilder;
import org.potentia.theory.option.Menu;
import org.potentia.theory.option.Options;
import org.potentia.theory.proof.Theorems;
import org.potentia.theory.proof.Verdict;
import org.potentia.theory.proof.Verdict.Status;

/** Models with far too many involutions to try, decided in a small part of the default budget. */
class InvolutionSearchTest {
  private static final Theorems FRUGAL = new Theorems(Theorems.DEFAULT_STEPS / 20);

  private static Verdict rightOverLeft(MdpBuilder sides) {
    Mdp mdp = sides.add("start", "left", "l0", 1).add("start", "right", "r0", 1).build();
    return FRUGAL.forActions(options(DecisionProcess.of(mdp), "start"), "right", "left").getFirst();
  }

  @Test
  void findsAShuffledCopyAmongFortyStates() {
    var random = new Random(1);
    for (int trial = 0; trial < 20; trial++) {
      List<String[]> edges = new ArrayList<>();
      for (int edge = 1; edge < 28; edge++) {
        int to = edge < 20 ? edge : random.nextInt(1, 20);
        int from = random.nextInt(to);
        edges.add(new String[] {"l" + from, "l" + to});
        edges.add(new String[] {"r" + from, "r" + to});
      }
      edges.add(new String[] {"r0", "extra"});
      Collections.shuffle(edges, random);
      MdpBuilder builder = Mdp.builder();
      for (int i = 0; i < edges.size(); i++) {
        builder.add(edges.get(i)[0], "a" + i, edges.get(i)[1], 1);
      }
      Verdict verdict = rightOverLeft(builder);
      assertTrue(verdict.holds() && verdict.strict(), verdict.toString());
    }
  }

  @Test
  void seesThatTwelveWideBranchesDoNotFitIntoEleven() {
    MdpBuilder builder = Mdp.builder();
    for (int branch = 0; branch < 20; branch++) {
      for (String side : branch < 12 ? List.of("l", "r") : List.of("r")) {
        String hall = side + "hall" + branch;
        builder.add(side + "0", hall, hall, 1);
        for (int room = side.equals("l") || branch < 11 ? 2 : 1; room > 0; room--) {
          builder.add(hall, "to" + room, hall + "room" + room, 1);
        }
      }
    }
    assertEquals(Status.NO_INVOLUTION, rightOverLeft(builder).status());
  }

  @Test
  void countsManyCopies() {
    MdpBuilder builder = Mdp.builder();
    for (int end = 0; end < 38; end++) {
      builder.add("start", "to" + end, "end" + end, 1);
    }
    Options start = options(DecisionProcess.of(builder.build()), "start");
    Menu few = Examples.recurrent(start, List.of("d1,d2,d3"));
    Verdict verdict = FRUGAL.forSets(start, start.recurrent().without(few), few).getLast();
    assertEquals(35 / 3, verdict.involutions().size());
  }
}
