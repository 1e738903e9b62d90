package org.potentia.format;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.potentia.model.BadInputException;

/** An array as {@code scipy.sparse.save_npz} writes it: CSR, CSC, BSR, COO or DIA. */
final class SparseArray implements StoredArray {
  /** The members that describe the array and hold no entries. */
  static final Set<String> DESCRIPTION = Set.of("format", "_is_array");

  /** Finds where an element of {@code data} belongs in the flattened array; -1 for padding. */
  private interface Layout {
    long index(long element);
  }

  private final NpzArchive archive;
  private final NpyArray data;
  private final int[] shape;
  private final String format;
  private final Layout layout;

  SparseArray(NpzArchive archive) throws IOException {
    this.archive = archive;
    data = archive.array("data");
    shape = ints("shape");
    try (InputStream in = archive.open("format")) {
      format = NpyHeader.readWord(in, source());
    }
    require(Arrays.stream(shape).allMatch(length -> length > 0));
    require(Arrays.stream(shape).asDoubleStream().reduce(1, (a, b) -> a * b) < 0x1p62);
    require(shape.length == 2 || format.equals("coo"));
    layout =
        switch (format) {
          case "csr", "csc" -> compressed(1, 1);
          case "bsr" -> blocks();
          case "coo" -> coordinates();
          case "dia" -> diagonals();
          default -> throw damaged();
        };
  }

  static boolean isIn(NpzArchive archive) {
    return archive.has("format") && archive.has("shape") && archive.has("data");
  }

  private Layout blocks() throws IOException {
    require(data.shape().size() == 3 && data.size() > 0);
    return compressed(data.shape().get(1), data.shape().get(2));
  }

  /** Blocks of this size, listed by row or, in CSC, by column. */
  private Layout compressed(long height, long width) throws IOException {
    int[] starts = ints("indptr");
    int[] minor = ints("indices");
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

  private Layout coordinates() throws IOException {
    if (!archive.has("coords")) {
      int[] rows = ints("row");
      int[] columns = ints("col");
      require(shape.length == 2 && rows.length == data.size() && columns.length == data.size());
      return element -> index(rows[(int) element], columns[(int) element]);
    }
    int[] byAxis = ints("coords");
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
  private Layout diagonals() throws IOException {
    int[] offsets = ints("offsets");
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

  private int[] ints(String member) throws IOException {
    return archive.array(member).toInts();
  }

  private void require(boolean condition) {
    if (!condition) {
      throw damaged();
    }
  }

  private BadInputException damaged() {
    return new BadInputException(
        source() + ": the sparse array's parts do not agree; write it with scipy.sparse.save_npz");
  }

  @Override
  public String source() {
    return archive.source();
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
