package org.potentia.internal.solver.limit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.potentia.internal.exact.ExactVector;
import org.potentia.internal.solver.Structure;
import org.potentia.internal.solver.limit.series.VeinottIteration;
import org.potentia.internal.solver.ranking.ExactRanking;
import org.potentia.model.Grid;
import org.potentia.model.GridOptions;
import org.potentia.model.Mdp;
import org.potentia.model.Model;

/** Veinott's iteration alone makes calls that are too close for doubles, where every run ends. */
class RefinedCallsTest {
  /** The slip is rare, and its parts are doubles, so the oracle reads the same probabilities. */
  @ParameterizedTest
  @CsvSource({
    "T.../..../..../...., 4096",
    "T.../..../..../...., 1",
    "T......T/.T......, 4096",
    "T......T/.T......, 2",
    "T...T/...../T...T, 4096",
    "T...T/...../T...T, 1",
    "T#T......T/T#........, 4096",
    "T#T......T/T#........, 2"
  })
  void agreeWithPolicyIterationInManyDigits(String drawing, int steps) {
    var options = GridOptions.DEFAULT.withSlip(15 * 0x1p-20).withTerminal("T");
    Mdp mdp = Model.of(Grid.drawn(List.of(drawing.split("/", -1)), options)).mdp();
    var iteration = new VeinottIteration(new Structure(mdp));
    var random = new SplittableRandom(steps);
    for (int sample = 0; sample < 4; sample++) {
      double[] rewards =
          random
              .ints(mdp.stateCount(), 0, steps + 1)
              .mapToDouble(k -> (double) k / steps)
              .toArray();
      Arrays.setAll(iteration.improvement.policy, mdp::firstChoice);
      var exact = ExactVector.of(state -> rewards[state], 0);
      assertTrue(iteration.call(rewards, exact, ExactRanking.ALL_TERMS), Arrays.toString(rewards));

      long[] sure = new long[mdp.choiceCount()];
      long[] possible = sure.clone();
      iteration.improvement.status.write(0, sure, possible);
      boolean[] optimal = LimitOracle.iterate(mdp, rewards, 1);
      for (int choice = 0; choice < sure.length; choice++) {
        String about = "choice " + choice + " with " + Arrays.toString(rewards);
        assertEquals(optimal[choice], sure[choice] == 1, about);
        assertEquals(optimal[choice], possible[choice] == 1, about);
      }
    }
  }
}
