package org.potentia.format;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;
import org.potentia.model.GridOptions;

/**
 * How a source is to be understood.
 *
 * @param grid for drawn grids, maps and {@code grid:HxW}
 * @param observations a CSV file of observations, which makes an MDP a POMDP
 * @param axes the order of an array's axes; null to tell it from the array
 */
public record ReadOptions(GridOptions grid, @Nullable String observations, @Nullable Axes axes)
    implements Serializable {
  public static final ReadOptions DEFAULT = new ReadOptions(GridOptions.DEFAULT, null, null);

  public ReadOptions withGrid(GridOptions options) {
    return new ReadOptions(options, observations, axes);
  }

  public ReadOptions withObservations(@Nullable String file) {
    return new ReadOptions(grid, file, axes);
  }

  public ReadOptions withAxes(@Nullable Axes order) {
    return new ReadOptions(grid, observations, order);
  }
}
