package org.potentia.internal.format.array;

import java.io.IOException;
import java.io.InputStream;
import java.nio.DoubleBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.potentia.model.BadInputException;

/** An array in one of SciPy's sparse formats: CSR, CSC, BSR, COO or DIA. */
public final class SparseArray implements StoredArray {
  /** The members that describe the array and hold no entries. */
  static final Set<String> DESCRIPTION = Set.of("format", "_is_array");

  /** Finds where an element of {@code data} belongs in the flattened array; -1 for padding. */
  private interface Layout {
    long index(long element);
  }

  private final String source;
  private final String remedy;
  private final StoredArray data;
  private final int[] shape;
  private final String format;
  private final Layout layout;

  /** Compressed sparse rows in memory. */
  public SparseArray(int columns, int[] starts, int[] indices, double[] values) {
    data = new BufferArray(DoubleBuffer.wrap(values), values.length);
    source = data.source();
    remedy =
        "give row starts that ascend from 0 to the number of entries, and for each entry a probability and a next state, counted from 0";
    shape = new int[] {starts.length - 1, columns};
    format = "csr";
    require(shape[0] > 0 && columns > 0 && starts[shape[0]] == indices.length);
    layout = compressed(starts, indices, 1, 1);
  }

  /** Entries in memory, each with its place in the flattened array. */
  public SparseArray(int[] shape, long[] places, double[] values) {
    data = new BufferArray(DoubleBuffer.wrap(values), values.length);
    source = data.source();
    remedy = "give a place for each entry";
    this.shape = shape.clone();
    require(shape.length > 0 && places.length == values.length);
    int width = shape[shape.length - 1];
    boolean byRow =
        IntStream.range(1, places.length).allMatch(i -> places[i - 1] / width <= places[i] / width);
    format = byRow ? "csr" : "coo";
    layout = element -> places[(int) element];
  }

  /** As {@code scipy.sparse.save_npz} writes it. */
  SparseArray(NpzArchive archive) throws IOException {
    source = archive.source();
    remedy = "write it with scipy.sparse.save_npz";
    data = archive.array("data");
    shape = archive.array("shape").toInts();
    try (InputStream in = archive.open("format")) {
      format = NpyHeader.readWord(in, source());
    }
    require(Arrays.stream(shape).allMatch(length -> length > 0));
    require(Arrays.stream(shape).asDoubleStream().reduce(1, (a, b) -> a * b) < 0x1p62);
    require(shape.length == 2 || format.equals("coo"));
    layout =
        switch (format) {
          case "csr", "csc" -> compressed(archive, 1, 1);
          case "bsr" -> blocks(archive);
          case "coo" -> coordinates(archive);
          case "dia" -> diagonals(archive);
          default -> throw damaged();
        };
  }

  static boolean isIn(NpzArchive archive) {
    return archive.has("format") && archive.has("shape") && archive.has("data");
  }

  private Layout blocks(NpzArchive archive) throws IOException {
    require(data.shape().size() == 3 && data.size() > 0);
    return compressed(archive, data.shape().get(1), data.shape().get(2));
  }

  private Layout compressed(NpzArchive archive, long height, long width) throws IOException {
    return compressed(
        archive.array("indptr").toInts(), archive.array("indices").toInts(), height, width);
  }

  /** Blocks of this size, listed by row or, in CSC, by column. */
  private Layout compressed(int[] starts, int[] minor, long height, long width) {
    require(data.size() == minor.length * height * width);
    require(starts.length > 0 && starts[0] == 0 && starts[starts.length - 1] <= minor.length);
    require(IntStream.range(1, starts.length).allMatch(i -> starts[i - 1] <= starts[i]));
    int[] major = new int[starts[starts.length - 1]];
    for (int i = 1; i < starts.length; i++) {
      Arrays.fill(major, starts[i - 1], starts[i], i - 1);
    }
    int[] rows = format.equals("csc") ? minor : major;
    int[] columns = format.equals("csc") ? major : minor;
    return element -> {
      int block = (int) (element / (height * width));
      return block >= major.length
          ? -1
          : index(
              rows[block] * height + element / width % height,
              columns[block] * width + element % width);
    };
  }

  private Layout coordinates(NpzArchive archive) throws IOException {
    if (!archive.has("coords")) {
      int[] rows = archive.array("row").toInts();
      int[] columns = archive.array("col").toInts();
      require(shape.length == 2 && rows.length == data.size() && columns.length == data.size());
      return element -> index(rows[(int) element], columns[(int) element]);
    }
    int[] byAxis = archive.array("coords").toInts();
    long count = data.size();
    require(byAxis.length == shape.length * count);
    return element -> {
      long index = 0;
      for (int axis = 0; axis < shape.length; axis++) {
        index = index * shape[axis] + within(axis, byAxis[(int) (axis * count + element)]);
      }
      return index;
    };
  }

  /** Each row of the data is a diagonal, whose elements lie under their own columns. */
  private Layout diagonals(NpzArchive archive) throws IOException {
    int[] offsets = archive.array("offsets").toInts();
    require(data.shape().size() == 2 && data.shape().getFirst() == offsets.length);
    long length = data.shape().getLast();
    return element -> {
      long column = element % length;
      long row = column - offsets[(int) (element / length)];
      return row < 0 || row >= shape[0] || column >= shape[1] ? -1 : index(row, column);
    };
  }

  private long index(long row, long column) {
    return within(0, row) * shape[1] + within(1, column);
  }

  private long within(int axis, long index) {
    require(index >= 0 && index < shape[axis]);
    return index;
  }

  private void require(boolean condition) {
    if (!condition) {
      throw damaged();
    }
  }

  private BadInputException damaged() {
    return new BadInputException(source() + ": the sparse array's parts do not agree; " + remedy);
  }

  @Override
  public String source() {
    return source;
  }

  @Override
  public List<Long> shape() {
    return Arrays.stream(shape).asLongStream().boxed().toList();
  }

  @Override
  public boolean isHalfPrecision() {
    return data.isHalfPrecision();
  }

  @Override
  public boolean isRowMajor() {
    return format.equals("csr") && data.isRowMajor();
  }

  @Override
  public double shareScanned() {
    return data.shareScanned();
  }

  @Override
  public void scan(Entries entries) throws IOException {
    data.scan(
        (element, value) -> {
          long index = layout.index(element);
          if (index >= 0) {
            entries.accept(index, value);
          }
        });
  }
}
