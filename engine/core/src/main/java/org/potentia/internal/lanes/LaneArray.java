package org.potentia.internal.lanes;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT;

import java.lang.foreign.MemorySegment;
import org.potentia.model.BadInputException;

/**
 * Rows of numbers with a lane for each sample of a batch. A row is one or more whole vectors, and
 * kernels address a vector by its <em>slot</em>: {@code row * vectorsPerRow + part}.
 *
 * <p>The memory is off the heap, because only there can it be aligned to cache lines. It starts as
 * zeros, and ends with a spare row that stays zero, at which kernels point unused table entries.
 */
public final class LaneArray {
  private static final int CACHE_LINE = 64;
  private static final Class<? extends MemorySegment> NATIVE = MemorySegment.NULL.getClass();

  /** Kernels that take vectors four at a time may read this far past the end. */
  private static final long SPARE_ROWS = 3;

  private final LaneType type;
  private final int rows;
  private final int width;
  private final MemorySegment memory;

  /**
   * Makes an array whose width is a power of two, and at least the type's lane count.
   *
   * @throws NoRoomError if it would pass the {@linkplain OffHeap budget}
   */
  public LaneArray(LaneType type, int rows, int width) {
    this.type = type;
    this.rows = rows;
    this.width = width;
    long bytes = (rows + SPARE_ROWS) * width * type.bytes();
    if (bytes >>> Integer.SIZE != 0) {
      throw new BadInputException(
              "a batch of "
                  + rows
                  + " states passes the kernels' 4 GiB of addresses; use --kernel scalar")
          .about("kernel");
    }
    this.memory = OffHeap.allocate(bytes, CACHE_LINE);
  }

  /** A new array of zeros with this one's type and size. */
  public LaneArray blank() {
    return new LaneArray(type, rows, width);
  }

  public LaneType type() {
    return type;
  }

  public int rows() {
    return rows;
  }

  public int width() {
    return width;
  }

  public int vectorsPerRow() {
    return width / type.lanes();
  }

  /** The number of vectors, without the spare row. */
  public int slots() {
    return rows * vectorsPerRow();
  }

  /**
   * The cast tells the compiler that the memory is native. It would otherwise test that at every
   * load, once any code in the JVM has used a segment on the heap.
   */
  public MemorySegment memory() {
    return NATIVE.cast(memory);
  }

  public double get(int row, int lane) {
    long index = (long) row * width + lane;
    return type == LaneType.FLOAT
        ? memory().getAtIndex(JAVA_FLOAT, index)
        : memory().getAtIndex(JAVA_DOUBLE, index);
  }

  public void set(int row, int lane, double value) {
    long index = (long) row * width + lane;
    if (type == LaneType.FLOAT) {
      memory().setAtIndex(JAVA_FLOAT, index, (float) value);
    } else {
      memory().setAtIndex(JAVA_DOUBLE, index, value);
    }
  }

  public void copyFrom(LaneArray source) {
    memory.copyFrom(source.memory);
  }

  /** Sets one vector of each row to one of the source's same row. */
  public void copyPart(LaneArray source, int sourcePart, int part) {
    if (vectorsPerRow() == 1 && source.vectorsPerRow() == 1) {
      copyFrom(source);
      return;
    }
    long bytes = type.address(1);
    for (long row = 0; row < rows; row++) {
      long from = (row * source.vectorsPerRow() + sourcePart) * bytes;
      MemorySegment.copy(
          source.memory(), from, memory(), (row * vectorsPerRow() + part) * bytes, bytes);
    }
  }

  public void clear() {
    memory.fill((byte) 0);
  }
}
