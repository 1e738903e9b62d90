package org.potentia.internal.estimate;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.SplittableRandom;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TallyTest {
  /** Small enough to vanish from rounded squares, and exact when added to any of the offsets. */
  private static final double STEP = 0x1p-42;

  @ParameterizedTest
  @ValueSource(doubles = {0, 0.3125, 1, -0.75, -1})
  void anOffsetLeavesAnExactStandardErrorAlone(double offset) throws IOException {
    var random = new SplittableRandom(1);
    var plain = new Tally(1);
    var all = new Tally(1);
    Tally[] halves = {new Tally(1), new Tally(1)};
    for (int block = 0; block < 200; block++) {
      int size = random.nextInt(1, 1025);
      int noise = random.nextInt(-500, 500);
      double[] sum = {offset * size + STEP * noise};
      plain.addBlock(new double[] {noise}, size, false);
      all.addBlock(sum, size, true);
      halves[block % 2].addBlock(sum, size, true);
    }
    assertEquals(1, all.standardError(0) / STEP / plain.standardError(0), 1e-12);

    var joined = Tally.readFrom(new DataInputStream(new ByteArrayInputStream(bytes(halves[1]))), 1);
    joined.add(halves[0]);
    assertArrayEquals(bytes(all), bytes(joined));
  }

  private static byte[] bytes(Tally tally) throws IOException {
    var bytes = new ByteArrayOutputStream();
    tally.writeTo(new DataOutputStream(bytes));
    return bytes.toByteArray();
  }
}
