package org.potentia.internal.lanes;

/** Moves numbers into lane arrays and sums out of them. Each thread needs its own. */
public interface RowKernel {
  /** Makes a kernel for arrays of this type and width. */
  static RowKernel of(LaneType type, int width) {
    return switch (type) {
      case FLOAT -> new FloatRowKernel(type, width);
      case DOUBLE -> new DoubleRowKernel(type, width);
      case SCALAR -> new ScalarRowKernel(type, width);
    };
  }

  /** Sets {@code rows} rows from {@code firstRow} to the {@link RandomBits#toUnit} of the bits. */
  void storeUnits(int[] bits, LaneArray target, int firstRow, int rows);

  /** Sets a row to the values from {@code offset} on. */
  void storeRow(double[] values, int offset, LaneArray target, int row);

  /** Sets row {@code rows[i]} to the i-th row of the values, for each i below {@code count}. */
  void storeRows(double[] values, int[] rows, int count, LaneArray target);

  /** Sets each number x to {@code scale * x + offset}, given by lane in rows 0 and 1 of the map. */
  void transform(LaneArray array, LaneArray map);

  /**
   * Adds each row's sum over a range of lanes to {@code sums[offset + row]}, in a fixed order. Each
   * sum is pairwise, and so within log2(width) roundings of exact.
   */
  void addSums(LaneArray array, int fromLane, int toLane, double[] sums, int offset);
}
