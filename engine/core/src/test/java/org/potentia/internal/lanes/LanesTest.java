package org.potentia.internal.lanes;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.BitSet;
import java.util.SplittableRandom;
import org.apache.commons.rng.core.source64.SplitMix64;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Tag("kernel")
class LanesTest {
  private static final int[] DIMENSIONS = {4, 0, 6, 1, 5, 3, 2};

  /** Without this, a missing module would let every other test pass on the scalar kernel. */
  @Test
  void theVectorKernelsRun() {
    assertTrue(VectorSupport.BITS >= 128, VectorSupport.advice().toString());
    assertTrue(VectorSupport.BITS <= Integer.getInteger("potentia.test.bits", 512));
    assertEquals(LaneType.FLOAT, LaneType.candidates(true).getFirst());
  }

  @Test
  void independentDrawsAreCommonsRngsStream() {
    var stream = new SplitMix64(new SplitMix64(42L).nextLong());
    var bits = RandomBits.of(42, 7, false, LaneType.FLOAT);
    for (long sample = 0; sample < 100; sample += 2) {
      for (int dimension = 0; dimension < 7; dimension++) {
        long packed = LaneType.pack(bits.get(sample, dimension), bits.get(sample + 1, dimension));
        assertEquals(stream.nextLong(), packed);
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void drawsInTheLanesEqualSingleDraws(LaneType type) {
    for (int width = type.lanes(); width <= 256; width *= 2) {
      for (long first : new long[] {0, 256, 768, 1 << 20, 5L << 32}) {
        checkDraws(RandomBits.of(3, 7, false, type), type, width, first);
        checkDraws(RandomBits.of(3, 7, true, type), type, width, first);
      }
    }
  }

  private static void checkDraws(RandomBits bits, LaneType type, int width, long first) {
    int[] rows = new int[7 * width + RandomBits.SLACK];
    var units = new LaneArray(type, 7, width);
    bits.fill(first, width, DIMENSIONS, 0, 7, rows);
    if (!bits.fillUnits(first, DIMENSIONS, units)) {
      RowKernel.of(type, width).storeUnits(rows, units, 0, 7);
    }
    for (int row = 0; row < 7; row++) {
      for (int lane = 0; lane < width; lane++) {
        int single = bits.get(first + lane, DIMENSIONS[row]);
        assertEquals(single, rows[row * width + lane]);
        assertEquals(RandomBits.toUnit(single), units.get(row, lane), type.roundoff());
      }
    }
  }

  @Test
  void eachStratifiedBlockHasOneSampleInEachStratum() {
    var bits = RandomBits.of(9, 3, true, LaneType.SCALAR);
    for (long start = 256; start < 40_000; start = SampleBlocks.end(start)) {
      int size = SampleBlocks.size(start);
      var strata = new BitSet();
      for (int i = 0; i < size; i++) {
        strata.set((int) (RandomBits.toUnit(bits.get(start + i, 2)) * size));
      }
      assertEquals(size, strata.cardinality());
    }
  }

  @Test
  void aThousandSamplesSpanManyBlocks() {
    int blocks = 0;
    for (long start = 0; start < 1000; start = SampleBlocks.end(start), blocks++) {
      assertEquals(start, SampleBlocks.start(SampleBlocks.end(start) - 1));
    }
    assertTrue(blocks >= 30);
  }

  @ParameterizedTest
  @EnumSource
  void rowSumsMatchPlainSums(LaneType type) {
    var random = new SplittableRandom(1);
    for (int width = type.lanes(); width <= 256; width *= 2) {
      for (int rows : new int[] {1, 2, 3, 15, 16, 17, 255, 257, 600}) {
        var array = new LaneArray(type, rows, width);
        RowKernel kernel = RowKernel.of(type, width);
        double[] values = random.doubles((long) rows * width).toArray();
        for (int row = 0; row < rows; row++) {
          kernel.storeRow(values, row * width, array, row);
        }
        double[] sums = new double[rows + 1];
        kernel.addSums(array, 0, width, sums, 1);
        kernel.addSums(array, width / 2, width, sums, 1);
        for (int row = 0; row < rows; row++) {
          double expected = 0;
          for (int lane = 0; lane < width; lane++) {
            expected += values[row * width + lane] * (lane < width / 2 ? 1 : 2);
          }
          assertEquals(expected, sums[1 + row], 40 * width * type.roundoff());
        }
      }
    }
  }
}
