package org.potentia.internal.lanes;

import static org.potentia.internal.lanes.FloatOps.LANES;
import static org.potentia.internal.lanes.FloatOps.addPairs;
import static org.potentia.internal.lanes.FloatOps.addWide;
import static org.potentia.internal.lanes.FloatOps.load;
import static org.potentia.internal.lanes.FloatOps.loadAt;
import static org.potentia.internal.lanes.FloatOps.multiplyAdd;
import static org.potentia.internal.lanes.FloatOps.narrow;
import static org.potentia.internal.lanes.FloatOps.number;
import static org.potentia.internal.lanes.FloatOps.store;
import static org.potentia.internal.lanes.FloatOps.toUnit;

import java.lang.foreign.MemorySegment;
import jdk.incubator.vector.FloatVector;

final class FloatRowKernel implements RowKernel {
  /** How many vectors are summed at a time: few enough for partial sums to stay in the L1 cache. */
  private static final int TILE = 256;

  private static final int VECTOR_BYTES = LANES * Float.BYTES;

  private final int width;
  private final int vectorsPerRow;
  private final LaneArray partial;

  FloatRowKernel(LaneType type, int width) {
    this.partial = new LaneArray(type, TILE, LANES);
    this.width = width;
    this.vectorsPerRow = width / LANES;
  }

  @Override
  public void storeUnits(int[] bits, LaneArray target, int firstRow, int rows) {
    MemorySegment memory = target.memory();
    int firstSlot = firstRow * vectorsPerRow;
    int slots = rows * vectorsPerRow;
    for (int i = 0; i < slots; i++) {
      store(toUnit(bits, i * LANES), memory, firstSlot + i);
    }
  }

  @Override
  public void storeRow(double[] values, int offset, LaneArray target, int row) {
    for (int part = 0; part < vectorsPerRow; part++) {
      store(narrow(values, offset + part * LANES), target.memory(), row * vectorsPerRow + part);
    }
  }

  @Override
  public void storeRows(double[] values, int[] rows, int count, LaneArray target) {
    MemorySegment memory = target.memory();
    for (int part = 0; part < vectorsPerRow; part++) {
      for (int i = 0; i < count; i++) {
        store(narrow(values, i * width + part * LANES), memory, rows[i] * vectorsPerRow + part);
      }
    }
  }

  @Override
  public void transform(LaneArray array, LaneArray map) {
    MemorySegment memory = array.memory();
    int slots = array.slots();
    for (int part = 0; part < vectorsPerRow; part++) {
      FloatVector scale = load(map.memory(), part);
      FloatVector offset = load(map.memory(), vectorsPerRow + part);
      for (int slot = part; slot < slots; slot += vectorsPerRow) {
        store(multiplyAdd(load(memory, slot), scale, offset), memory, slot);
      }
    }
  }

  @Override
  public void addSums(LaneArray array, int fromLane, int toLane, double[] sums, int offset) {
    if (toLane - fromLane < width || width == 1) {
      addLaneByLane(array, fromLane, toLane, sums, offset);
      return;
    }
    // Adding neighbours shortens every row at once. Unlike reduceLanes, the order is fixed.
    int rowsPerTile = TILE / vectorsPerRow;
    for (int first = 0; first < array.rows(); first += rowsPerTile) {
      int rows = Math.min(rowsPerTile, array.rows() - first);
      LaneArray source = array;
      int slot = first * vectorsPerRow;
      for (int perRow = width; perRow > 1; perRow /= 4, source = partial, slot = 0) {
        int vectors = Math.ceilDiv(rows * perRow, LANES);
        if (perRow >= 4 * LANES) {
          addFourVectors(source, slot, vectors);
        } else if (perRow >= 4) {
          addFourLanes(source, slot, vectors);
        } else {
          addTwoLanes(source, slot, vectors);
        }
      }
      addToSums(rows, sums, offset + first);
    }
  }

  private void addFourVectors(LaneArray array, int slot, int vectors) {
    MemorySegment source = array.memory();
    MemorySegment target = partial.memory();
    for (int i = 0, at = slot; i < vectors / 4; i++, at += 4) {
      int address = at * VECTOR_BYTES;
      FloatVector left = loadAt(source, address).add(loadAt(source, address, 1));
      store(left.add(loadAt(source, address, 2).add(loadAt(source, address, 3))), target, i);
    }
  }

  private void addFourLanes(LaneArray array, int slot, int vectors) {
    MemorySegment source = array.memory();
    MemorySegment target = partial.memory();
    for (int i = 0, at = slot; i < (vectors + 3) / 4; i++, at += 4) {
      int address = at * VECTOR_BYTES;
      FloatVector left = addPairs(loadAt(source, address), loadAt(source, address, 1));
      FloatVector right = addPairs(loadAt(source, address, 2), loadAt(source, address, 3));
      store(addPairs(left, right), target, i);
    }
  }

  private void addTwoLanes(LaneArray array, int slot, int vectors) {
    MemorySegment source = array.memory();
    MemorySegment target = partial.memory();
    for (int i = 0, at = slot; i < (vectors + 1) / 2; i++, at += 2) {
      store(addPairs(load(source, at), load(source, at + 1)), target, i);
    }
  }

  private void addToSums(int rows, double[] sums, int offset) {
    MemorySegment source = partial.memory();
    for (int i = 0; i < rows / LANES; i++) {
      addWide(load(source, i), sums, offset + i * LANES);
    }
    for (int row = rows / LANES * LANES; row < rows; row++) {
      sums[offset + row] += number(source, row);
    }
  }

  private static void addLaneByLane(
      LaneArray array, int fromLane, int toLane, double[] sums, int offset) {
    for (int row = 0; row < array.rows(); row++) {
      for (int lane = fromLane; lane < toLane; lane++) {
        sums[offset + row] += array.get(row, lane);
      }
    }
  }
}
