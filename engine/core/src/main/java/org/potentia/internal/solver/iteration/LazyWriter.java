package org.potentia.internal.solver.iteration;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.potentia.internal.lanes.LaneType;

/**
 * Writes an {@link UnrolledKernel} once the {@link SparseKernel} has done enough of its work. So a
 * short run, or a rare shape, pays little or nothing for compiling it. They give the same bytes, so
 * it does not matter when that happens.
 */
final class LazyWriter {
  /** The sparse kernel takes about the time of compiling for this many rows of one vector. */
  private static final int BREAK_EVEN = 2_000_000;

  /**
   * Rows that come in long runs reach any count early in a job, when most of it is still to do. So
   * beyond this length a run's rows count several times.
   */
  private static final int LONG_RUN = 16;

  private static final int LONG_RUN_WEIGHT = 4;

  private static final int MOST_KEPT = 4096;

  /** Other discounts and other models mostly have the same shapes. */
  private static final Map<List<Object>, Map<Measure, LazyWriter>> KEPT = new ConcurrentHashMap<>();

  private final LaneType type;
  private final int parts;
  private final Shape shape;
  private final Measure measure;
  private final AtomicBoolean claimed = new AtomicBoolean();
  private volatile @Nullable UnrolledKernel kernel;

  /** The rows still to wait for. Threads may lose each other's counts, which only delays it. */
  private long patience;

  private LazyWriter(LaneType type, int parts, Shape shape, Measure measure) {
    this.type = type;
    this.parts = parts;
    this.shape = shape;
    this.measure = measure;
    patience = (long) BREAK_EVEN * parts;
  }

  /** One for each {@link Measure}, for rows of so many vectors. */
  static Map<Measure, LazyWriter> of(LaneType type, int parts, Shape shape) {
    if (KEPT.size() > MOST_KEPT) {
      KEPT.clear();
    }
    return KEPT.computeIfAbsent(
        List.of(type, parts, shape),
        _ ->
            Arrays.stream(Measure.values())
                .collect(
                    Collectors.toMap(
                        each -> each, each -> new LazyWriter(type, parts, shape, each))));
  }

  /** The kernel for a run of so many rows, or null until it is worth compiling and is compiled. */
  @Nullable UnrolledKernel forRows(int rows) {
    if (kernel == null) {
      // A call costs about what a kernel saves on one row.
      patience -= Math.max(rows - 1, (long) LONG_RUN_WEIGHT * (rows - LONG_RUN));
      if (patience <= 0) {
        write(Integer.MAX_VALUE);
      }
    }
    return kernel;
  }

  /** Writes it, with the warm-up for so many rows. Other threads go on without it meanwhile. */
  void write(int rows) {
    if (claimed.compareAndSet(false, true)) {
      kernel = KernelClass.load(type, parts, shape, measure, rows);
    }
  }
}
