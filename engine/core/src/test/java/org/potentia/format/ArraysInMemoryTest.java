package org.potentia.format;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.potentia.testing.Faults.assertRefused;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.potentia.model.Mdp;
import org.potentia.model.Model;

class ArraysInMemoryTest {
  /** State 1 has no action 1. */
  private static final Model EXPECTED =
      Model.of(
          Mdp.builder()
              .add("0", "0", "0", 0.25)
              .add("0", "0", "1", 0.75)
              .add("0", "1", "1", 1)
              .add("1", "0", "0", 1)
              .build());

  private static Model dense(Axes axes, double... values) {
    return Models.ofArray(DoubleBuffer.wrap(values), new int[] {2, 2, 2}, axes);
  }

  private static Model sparse(int[] starts, int[] next, double... probabilities) {
    return Models.ofSparseRows(2, starts, next, probabilities, Axes.SAS);
  }

  private static int[] ints(int... numbers) {
    return numbers;
  }

  @Test
  void everyLayoutGivesTheSameModel() {
    double[] byAction = {0.25, 0.75, 1, 1};
    for (Model model :
        List.of(
            dense(Axes.SAS, 0.25, 0.75, 0, 1, 1, 0, 0, 0),
            dense(Axes.ASS, 0.25, 0.75, 1, 0, 0, 1, 0, 0),
            dense(Axes.SSA, 0.25, 0, 0.75, 1, 1, 0, 0, 0),
            Models.ofSparseRows(2, ints(0, 2, 3, 4, 4), ints(0, 1, 0, 1), byAction, Axes.ASS),
            // As in SciPy, entries may come in any order, and repeats add up.
            sparse(ints(0, 3, 4, 5, 5), ints(1, 0, 1, 1, 0), 0.5, 0.25, 0.25, 1, 1))) {
      assertEquals(EXPECTED.hash(), model.hash());
      assertEquals(1, model.notes().size());
    }
  }

  @Test
  void aBufferIsReadFromItsPositionAndStaysThere() {
    DoubleBuffer buffer =
        ByteBuffer.allocateDirect(80).order(ByteOrder.LITTLE_ENDIAN).asDoubleBuffer();
    buffer.put(new double[] {9, 0.25, 0.75, 0, 1, 1, 0, 0, 0, 9}).position(1).limit(9);
    assertEquals(EXPECTED.hash(), Models.ofArray(buffer, ints(4, 2), Axes.SAS).hash());
    assertEquals(1, buffer.position());
  }

  @Test
  void aBadDenseArrayIsRefused() {
    assertRefused(() -> dense(Axes.SAS, 1, 0), "2 numbers", "[2, 2, 2]");
    assertRefused(() -> dense(null, 0.25, 0.75, 0, 1, 1, 0, 0, 0), "axes read differently");
    assertRefused(() -> dense(Axes.SAS, 0.25, 0.5, 0, 1, 1, 0, 0, 0), "transitions", "0.75");
    assertRefused(() -> dense(Axes.SAS, Double.NaN, 1, 0, 1, 1, 0, 0, 0), "NaN");
    assertRefused(() -> dense(Axes.SAS, -0.5, 1.5, 0, 1, 1, 0, 0, 0), "-0.5");
    for (int[] shape : new int[][] {{-2, -3}, {6}, {1, 2, 3}}) {
      assertRefused(() -> Models.ofArray(DoubleBuffer.allocate(6), shape, Axes.SAS), "shape");
    }
    assertRefused(() -> Models.ofArray(DoubleBuffer.allocate(0), ints(0, 0), null), "shape");
  }

  @Test
  void badSparseRowsAreRefused() {
    for (int[] starts : new int[][] {{}, {0}, {1, 1, 2}, {0, 3, 2}, {0, 1, 1}, {0, 1, 3}}) {
      assertRefused(() -> sparse(starts, ints(0, 1), 1, 1), "row starts");
    }
    for (int[] next : new int[][] {{0, 2}, {-1, 0}}) {
      assertRefused(() -> sparse(ints(0, 1, 2), next, 1, 1), "next state");
    }
    assertRefused(() -> sparse(ints(0, 1, 2), ints(0, 1), 1), "a probability");
    assertRefused(() -> sparse(ints(0, 1, 2, 2), ints(0, 1), 1, 1), "[3, 2]");
  }
}
