package org.potentia.internal.solver.iteration;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.potentia.internal.lanes.LaneArray;
import org.potentia.internal.lanes.LaneType;
import org.potentia.internal.lanes.VectorSupport;
import org.potentia.internal.solver.Problem;
import org.potentia.internal.solver.Structure;
import org.potentia.model.Grid;
import org.potentia.model.GridOptions;
import org.potentia.model.Mdp;
import org.potentia.model.Model;
import org.potentia.solver.ShapedModels;

/** Written kernels against the sparse one, which the tests of the bounds hold to exact solving. */
@Tag("kernel")
class UnrolledKernelTest {
  static Stream<Arguments> models() {
    var random = new SplittableRandom(1);
    GridOptions slip = GridOptions.DEFAULT.withSlip(0.2);
    return Stream.of(
        Arguments.of("slip, in strips", Model.of(Grid.open(26, 28, slip)).mdp()),
        Arguments.of(
            "slip, with odd cycles", Model.of(Grid.open(9, 11, slip.withWrap(true))).mdp()),
        Arguments.of("no slip", Model.of(Grid.open(26, 28, GridOptions.DEFAULT)).mdp()),
        Arguments.of("sideways, in strips", ShapedModels.sideways(28, 0.2, _ -> false)),
        Arguments.of("lake", ShapedModels.sideways(14, 2.0 / 3, _ -> random.nextInt(8) == 0)),
        Arguments.of("rooms", ShapedModels.rooms(random, 6, 40)),
        Arguments.of("uneven", ShapedModels.uneven(random, 200)));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("models")
  void theBytesAreTheSparseKernels(String name, Mdp mdp) {
    assumeTrue(VectorSupport.BITS > 0);
    var structure = new Structure(mdp);
    var random = new SplittableRandom(2);
    for (double tolerance : new double[] {1e-3, 1e-10}) {
      var operator = new BellmanOperator(new Problem(structure, 0.9, tolerance));
      if (operator.type == LaneType.SCALAR) {
        continue; // Vectors of two doubles are not used.
      }
      Stage stage = Stage.whole(structure, operator.type);
      for (Measure measure : Measure.values()) {
        int unrolled = 0;
        for (Schedule[] half : List.of(stage.redBlack().halves[0], stage.redBlack().halves[1])) {
          unrolled += half[0].unroll(measure);
          compare(operator, half[0], measure, mdp.stateCount(), random.nextLong());
        }
        assertTrue(unrolled > 0.7 * mdp.stateCount(), name + ": " + unrolled + " rows unrolled");
        stage.wavefront(2).unroll(measure);
        compare(operator, stage.wavefront(2), measure, mdp.stateCount(), random.nextLong());
      }
    }
  }

  @Test
  void oneOddStateLeavesTheRestOnTheirKernels() {
    var structure = new Structure(ShapedModels.sideways(30, 0.2, state -> state == 400));
    // The inner cells, the edges, the corners and the hole.
    assertEquals(4, structure.rowTable().stencils());
    assertEquals(1, Shapes.of(structure).parts);
  }

  private static void compare(
      BellmanOperator operator, Schedule schedule, Measure measure, int states, long seed) {
    boolean signed = measure == Measure.EVERYTHING;
    LaneArray rewards = drawn(operator, states, false, seed);
    LaneArray[] values = new LaneArray[2];
    Arrays.setAll(values, _ -> drawn(operator, states, signed, seed + 1));
    LaneArray[] residuals = new LaneArray[2];
    Arrays.setAll(residuals, _ -> new Residuals(operator.type, operator.width).rows);
    for (int lane = 0; signed && lane < operator.width; lane++) {
      residuals[0].set(Residuals.DRIFT, lane, 0.003 * lane);
      residuals[1].set(Residuals.DRIFT, lane, 0.003 * lane);
    }
    int[] rows = schedule.rows;
    operator.kernel.sweep(rows, 0, rows.length, rewards, values[0], values[0], residuals[0]);
    schedule.sweep(operator.kernel, measure, rewards, values[1], values[1], residuals[1]);
    assertEquals(-1, values[0].memory().mismatch(values[1].memory()), measure.name());
    int given = signed ? Residuals.SIZE : measure == Measure.CHANGES ? Residuals.FALL : 0;
    for (int row = 0; row <= given; row++) {
      for (int lane = 0; lane < operator.width; lane++) {
        assertEquals(residuals[0].get(row, lane), residuals[1].get(row, lane), measure.name());
      }
    }
  }

  private static LaneArray drawn(BellmanOperator operator, int rows, boolean signed, long seed) {
    var random = new SplittableRandom(seed);
    var array = new LaneArray(operator.type, rows, operator.width);
    for (int row = 0; row < rows; row++) {
      for (int lane = 0; lane < operator.width; lane++) {
        array.set(row, lane, random.nextDouble(signed ? -1 : 0, 1));
      }
    }
    return array;
  }
}
