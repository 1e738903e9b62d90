package org.potentia.model;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The rows and columns of a grid. */
public record GridSize(int height, int width) {
  private static final Pattern TEXT = Pattern.compile(" *(\\d+) *[xX\u00d7] *(\\d+) *");

  public GridSize {
    if (height < 1 || width < 1) {
      throw new BadInputException("the grid has no cells; give a height and width of at least 1");
    }
  }

  /**
   * Reads {@code HxW}.
   *
   * @throws BadInputException if the text has another form
   */
  public static GridSize parse(String text) {
    Matcher size = TEXT.matcher(text);
    if (!size.matches()) {
      throw new BadInputException("'" + text + "' is not a size; write HEIGHTxWIDTH, as in 64x64");
    }
    double height = Double.parseDouble(size.group(1));
    double width = Double.parseDouble(size.group(2));
    if (Math.max(height, width) > Integer.MAX_VALUE) {
      GridDynamics.checkSize(height * width, GridOptions.DEFAULT);
    }
    return new GridSize((int) height, (int) width);
  }

  public long cells() {
    return (long) height * width;
  }
}
