package org.potentia.format;

import java.io.Serializable;
import org.potentia.model.GridOptions;

/**
 * How a source is to be understood.
 *
 * @param grid for drawn grids, maps and {@code grid:HxW}
 */
public record ReadOptions(GridOptions grid) implements Serializable {
  public static final ReadOptions DEFAULT = new ReadOptions(GridOptions.DEFAULT);

  public ReadOptions withGrid(GridOptions options) {
    return new ReadOptions(options);
  }
}
