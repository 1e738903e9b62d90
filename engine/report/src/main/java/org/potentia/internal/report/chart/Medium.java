package org.potentia.internal.report.chart;

/** Where a chart is shown, which decides what it carries. */
public enum Medium {
  /** A picture file, whose viewer may smooth a map that it enlarges. */
  FILE,
  /** The page, with every cell's numbers to show on hover. */
  PAGE,
  /** A page whose maps have too many cells for that. */
  LEAN_PAGE;

  /** So many cells' numbers make a page of about 30 MB. Their colours take far less. */
  private static final int MAX_CELLS_ON_HOVER = 2_000_000;

  /** For a page whose maps have so many cells, over all the positions of its sliders. */
  public static Medium pageOf(long cells) {
    return cells > MAX_CELLS_ON_HOVER ? LEAN_PAGE : PAGE;
  }
}
