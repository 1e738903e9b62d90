package org.potentia.internal.solver.iteration;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.potentia.internal.lanes.LaneType;

/**
 * An {@link UnrolledKernel} that is written only once the {@link SparseKernel} has spent a good
 * part of the time of compiling on its rows. So a short run, or a rare shape, pays little or
 * nothing for it. They give the same bytes, so it does not matter when that happens.
 */
final class LazyWriter {
  /** The sparse kernel takes about half the time of compiling for this many rows of any shape. */
  private static final int PATIENCE = 500_000;

  /** With two vectors a row, there is twice as much to compile, and much less to gain. */
  private static final int WIDE_PATIENCE = 8 * PATIENCE;

  /** A call costs about what a kernel saves on this many rows. */
  private static final int CALL_ROWS = 2;

  private static final int MOST_KEPT = 4096;

  /** Other discounts and other models mostly have the same shapes. */
  private static final Map<List<Object>, Map<Measure, LazyWriter>> KEPT = new ConcurrentHashMap<>();

  private final Supplier<UnrolledKernel> writer;
  private volatile @Nullable UnrolledKernel kernel;

  /** The rows still to wait for. Threads may lose each other's counts, which only delays it. */
  private int patience;

  private LazyWriter(int patience, Supplier<UnrolledKernel> writer) {
    this.patience = patience;
    this.writer = writer;
  }

  /** One for each {@link Measure}, for rows of so many vectors. */
  static Map<Measure, LazyWriter> of(LaneType type, int parts, Shape shape) {
    if (KEPT.size() > MOST_KEPT) {
      KEPT.clear();
    }
    int patience = parts == 1 ? PATIENCE * shape.rowsPerEntry() : WIDE_PATIENCE;
    return KEPT.computeIfAbsent(
        List.of(type, parts, shape),
        _ -> {
          Map<Measure, LazyWriter> kernels = new EnumMap<>(Measure.class);
          for (Measure measure : Measure.values()) {
            kernels.put(
                measure,
                new LazyWriter(patience, () -> KernelWriter.write(type, parts, shape, measure)));
          }
          return kernels;
        });
  }

  /** The kernel for so many more rows, or null if it is not yet worth compiling. */
  @Nullable UnrolledKernel forRows(int rows) {
    UnrolledKernel written = kernel;
    if (written != null) {
      return written;
    }
    patience -= Math.max(0, rows - CALL_ROWS);
    return patience > 0 ? null : get();
  }

  synchronized UnrolledKernel get() {
    UnrolledKernel written = kernel;
    if (written == null) {
      written = writer.get();
      kernel = written;
    }
    return written;
  }
}
