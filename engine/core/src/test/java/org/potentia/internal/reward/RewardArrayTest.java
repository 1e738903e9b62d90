package org.potentia.internal.reward;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.potentia.testing.Faults.assertRefused;

import java.io.IOException;
import java.nio.DoubleBuffer;
import java.nio.file.Path;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.potentia.Power;
import org.potentia.estimate.Settings;
import org.potentia.reward.Rewards;
import org.potentia.table.Table;
import org.potentia.testing.NpyFiles;

class RewardArrayTest {
  private static final Power PAIR = Power.of("grid:1x2");

  private static Rewards array(int states, double... values) {
    return Rewards.array(DoubleBuffer.wrap(values), states);
  }

  private static Table estimate(Rewards rewards) {
    return PAIR.estimate(Settings.DEFAULT.withRewards(rewards));
  }

  @Test
  void anArrayGivesItsFilesTable(@TempDir Path folder) throws IOException {
    double[] values = new SplittableRandom(1).doubles(2 * 301, -3, 5).toArray();
    Path file = folder.resolve("rewards.npy");
    NpyFiles.write(file, values, 301, 2);
    assertEquals(estimate(Rewards.file(file)), estimate(array(2, values)));
  }

  @Test
  void itIsWhatRemainedOfTheBufferThen() {
    DoubleBuffer buffer = DoubleBuffer.wrap(new double[] {9, 1, 3, 5, 2, 9}, 1, 4);
    Rewards rewards = Rewards.array(buffer, 2);
    buffer.put(2, 100);
    assertEquals(1, buffer.position());
    assertEquals(array(2, 1, 3, 5, 2), rewards);
    // Either cell can reach the better one, and stay there.
    Table table = estimate(rewards);
    assertArrayEquals(new double[] {4, 4}, table.numbers("power"), 1e-3);
    assertArrayEquals(new Object[] {"(0, 0)", "(0, 1)"}, table.cells("state"));
  }

  @Test
  void theFingerprintFollowsTheNumbersAndTheShape() {
    String fingerprint = array(2, 1, 2).fingerprint();
    assertEquals(fingerprint, array(2, 1, 2).fingerprint());
    assertNotEquals(fingerprint, array(2, 1, 3).fingerprint());
    assertNotEquals(fingerprint, array(1, 1, 2).fingerprint());
  }

  @Test
  void aBadArrayIsRefused() {
    assertRefused(() -> array(2, 1, 2, 3), "3 numbers");
    assertRefused(() -> array(0), "rows of 0");
    assertRefused(() -> estimate(array(2)), "no reward vectors");
    assertRefused(() -> estimate(array(3, 1, 2, 3, 4, 5, 6)), "transpose");
    assertRefused(() -> estimate(array(2, 1, 2, 3, Double.NaN)), "vector 2", "NaN");
  }
}
