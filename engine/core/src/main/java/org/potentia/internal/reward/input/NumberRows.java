package org.potentia.internal.reward.input;

import java.io.Serializable;
import java.nio.DoubleBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.potentia.internal.model.ContentHash;
import org.potentia.internal.model.Limits;
import org.potentia.model.BadInputException;

/**
 * A matrix in memory, row after row. It is a copy, because the error bound and the fingerprint
 * would not survive a change to it.
 */
public final class NumberRows implements Serializable {
  private final double[] numbers;
  private final int width;

  /**
   * Copies the buffer from its position to its limit.
   *
   * @param what the numbers are, and {@code axes} what their shape should be, for messages
   */
  public NumberRows(DoubleBuffer rows, int width, String what, String axes) {
    int size = rows.remaining();
    BadInputException.require(
        width > 0 && size % width == 0,
        "%s: %s numbers do not make rows of %s; give %s".formatted(what, size, width, axes));
    BadInputException.require(
        Limits.fits((double) Double.BYTES * size),
        what + ": the array does not fit the heap; give it as a .npy file, which stays on disk");
    this.width = width;
    this.numbers = new double[size];
    rows.get(rows.position(), numbers);
  }

  public Matrix matrix() {
    return new Matrix(
        numbers.length / width,
        width,
        (row, into) -> System.arraycopy(numbers, (int) row * width, into, 0, width));
  }

  public String fingerprint() {
    return "sha256:" + new ContentHash().add(width).add(numbers).hex();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof NumberRows that
        && width == that.width
        && Arrays.equals(numbers, that.numbers);
  }

  @Override
  public int hashCode() {
    return 31 * numbers.length + width;
  }

  @Override
  public String toString() {
    return "an array of " + numbers.length / width + " x " + width;
  }
}
