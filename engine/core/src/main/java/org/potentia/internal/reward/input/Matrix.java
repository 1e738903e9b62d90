package org.potentia.internal.reward.input;

import java.util.List;
import org.potentia.internal.format.array.NpyReader;
import org.potentia.internal.model.Limits;
import org.potentia.model.BadInputException;

/** Numbers that any thread may read a row at a time, wherever they lie. They need not be finite. */
public record Matrix(long height, long width, Rows rows) {
  public interface Rows {
    void read(long row, double[] into);
  }

  static Matrix of(List<double[]> rows, int width) {
    return new Matrix(
        rows.size(),
        width,
        (row, into) -> System.arraycopy(rows.get((int) row), 0, into, 0, width));
  }

  /** An array that stays on disk. A vector is one row. */
  public static Matrix of(NpyReader array) {
    return new Matrix(array.rowCount(), array.rowLength(), array::readRow);
  }

  /** This, as samples × states. */
  public Matrix withColumnForEach(int states, Object source) {
    return requireShape(width == states, states, source, "samples x states");
  }

  /** This, as states × features. */
  public Matrix withRowForEach(int states, Object source) {
    boolean fits = height == states && width > 0 && width <= Limits.MAX_STATES;
    return requireShape(fits, states, source, "states x features");
  }

  private Matrix requireShape(boolean fits, int states, Object source, String axes) {
    boolean transposed = (height == states || width == states) && height * width > 0;
    BadInputException.require(
        fits,
        "%s: the array is %s x %s but the model has %s states; %s"
            .formatted(
                source, height, width, states, transposed ? "transpose it" : "save " + axes));
    return this;
  }
}
