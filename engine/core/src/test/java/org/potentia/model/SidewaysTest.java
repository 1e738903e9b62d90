package org.potentia.model;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.potentia.testing.Faults.assertRefused;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.potentia.format.Models;
import org.potentia.testing.Folders;
import org.potentia.testing.Rows;

class SidewaysTest {
  private static final GridOptions LAKE =
      GridOptions.DEFAULT.withSlip(2.0 / 3).withSideways(true).withStay(false);

  @Test
  void halfOfSlipGoesToEachSideAndABlockedMoveStaysPut() {
    GridOptions options = GridOptions.DEFAULT.withSlip(0.25).withSideways(true);
    Mdp mdp = Model.of(Grid.drawn(List.of("..", ".#"), options)).mdp();
    assertEquals(
        List.of(
            "(0, 0) stay {(0, 0)=1.0}",
            "(0, 0) up {(0, 0)=0.875, (0, 1)=0.125}",
            "(0, 0) down {(0, 0)=0.125, (0, 1)=0.125, (1, 0)=0.75}",
            "(0, 0) left {(0, 0)=0.875, (1, 0)=0.125}",
            "(0, 0) right {(0, 0)=0.125, (0, 1)=0.75, (1, 0)=0.125}"),
        Rows.of(mdp).subList(0, 5));
    assertEquals(15, mdp.choiceCount());
  }

  @Test
  void aLakeIsGymnasiums() {
    Mdp real = Models.read(Folders.outside("corpus/storm/frozenlake_4x4.drn").toString()).mdp();
    Mdp ours = Model.of(Grid.drawn(List.of("SFFF", "FHFH", "FFFH", "HFFG"), LAKE)).mdp();
    List<String> moves = List.of("left", "down", "right", "up");
    assertEquals(real.choiceCount(), ours.choiceCount());
    for (int s = 0; s < 16; s++) {
      for (int a = 0; a < 4; a++) {
        int choice = ours.firstChoice(s) + a;
        int theirs = real.firstChoice(real.state("" + s)) + moves.indexOf(ours.actionName(choice));
        for (int t = 0; t < 16; t++) {
          assertEquals(
              real.probability(theirs, real.state("" + t)), ours.probability(choice, t), 1e-15);
        }
      }
    }
  }

  @Test
  void diagonalsHaveNoSides() {
    assertRefused(() -> Model.of(Grid.open(2, 2, LAKE.withDiagonal(true))), "leave out --diagonal");
  }
}
