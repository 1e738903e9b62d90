package org.potentia.internal.reward.component;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.apache.commons.statistics.distribution.NormalDistribution;
import org.junit.jupiter.api.Test;
import org.potentia.internal.lanes.LaneArray;
import org.potentia.internal.lanes.LaneType;
import org.potentia.internal.reward.Scale;

class BlurKernelTest {
  @Test
  void phiIsAsAccurateAsStated() {
    var field = new LaneArray(LaneType.SCALAR, 20_001, 1);
    for (int row = 0; row < field.rows(); row++) {
      field.set(row, 0, row / 1000.0 - 10);
    }
    BlurKernel.of(LaneType.SCALAR, new BlurAxis(1, 1, false))
        .toUniform(field, field.rows(), Scale.IDENTITY);
    for (int row = 0; row < field.rows(); row++) {
      double exact = NormalDistribution.of(0, 1).cumulativeProbability(row / 1000.0 - 10);
      assertEquals(exact, field.get(row, 0), BlurKernel.PHI_ERROR);
    }
  }
}
