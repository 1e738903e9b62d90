package org.potentia.lanes;

import static org.potentia.lanes.FloatOps.LANES;
import static org.potentia.lanes.FloatOps.load;
import static org.potentia.lanes.FloatOps.multiplyAdd;
import static org.potentia.lanes.FloatOps.narrow;
import static org.potentia.lanes.FloatOps.number;
import static org.potentia.lanes.FloatOps.pick;
import static org.potentia.lanes.FloatOps.store;
import static org.potentia.lanes.FloatOps.toUnit;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import jdk.incubator.vector.FloatVector;

final class FloatRowKernel implements RowKernel {
  /** How many vectors are summed at a time: few enough for the halves to stay in the L1 cache. */
  private static final int TILE = 256;

  private final int width;
  private final int vectorsPerRow;
  private final MemorySegment halves = Arena.ofAuto().allocate((TILE + 1L) * 64, 64);
  private final double[] evensThenOdds = new double[2 * LANES];

  FloatRowKernel(int width) {
    this.width = width;
    this.vectorsPerRow = width / LANES;
    for (int lane = 0; lane < LANES; lane++) {
      evensThenOdds[lane] = 2 * lane;
      evensThenOdds[LANES + lane] = 2 * lane + 1;
    }
    store(narrow(evensThenOdds, 0), halves, TILE - 1);
    store(narrow(evensThenOdds, LANES), halves, TILE);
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
    // Adding neighbours halves every row at once. Unlike reduceLanes, the order is fixed.
    int rowsPerTile = TILE / vectorsPerRow;
    for (int first = 0; first < array.rows(); first += rowsPerTile) {
      int rows = Math.min(rowsPerTile, array.rows() - first);
      int vectors = halve(array.memory(), first * vectorsPerRow, rows * vectorsPerRow);
      for (int perRow = width / 2; perRow > 1; perRow /= 2) {
        vectors = halve(halves, 0, vectors);
      }
      addHalves(rows, sums, offset + first);
    }
  }

  private int halve(MemorySegment source, int firstSlot, int vectors) {
    MemorySegment target = halves;
    FloatVector evens = load(target, TILE - 1);
    FloatVector odds = load(target, TILE);
    int pairs = (vectors + 1) / 2;
    for (int i = 0; i < pairs; i++) {
      FloatVector a = load(source, firstSlot + 2 * i);
      FloatVector b = load(source, firstSlot + 2 * i + 1);
      store(pick(evens, a, b).add(pick(odds, a, b)), target, i);
    }
    return pairs;
  }

  private void addHalves(int rows, double[] sums, int offset) {
    MemorySegment source = halves;
    for (int row = 0; row < rows; row++) {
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
