package org.potentia.internal.format.array;

import java.nio.DoubleBuffer;
import java.util.Arrays;
import java.util.List;
import org.potentia.model.BadInputException;

/** What remains of a caller's buffer, as a dense array whose last axis varies fastest. */
public final class BufferArray implements StoredArray {
  private final DoubleBuffer values;
  private final List<Long> shape;

  public BufferArray(DoubleBuffer values, int... shape) {
    this.values = values.slice();
    this.shape = Arrays.stream(shape).asLongStream().boxed().toList();
    double size = Arrays.stream(shape).asDoubleStream().reduce(1, (a, b) -> a * b);
    if (size != values.remaining() || Arrays.stream(shape).anyMatch(length -> length < 0)) {
      throw new BadInputException(
          "%s: %s numbers do not fit the shape %s; correct one of them"
              .formatted(source(), values.remaining(), this.shape));
    }
  }

  @Override
  public String source() {
    return "transitions";
  }

  @Override
  public List<Long> shape() {
    return shape;
  }

  @Override
  public boolean isHalfPrecision() {
    return false;
  }

  @Override
  public boolean isRowMajor() {
    return true;
  }

  @Override
  public void scan(Entries entries) {
    for (values.rewind(); values.hasRemaining(); ) {
      double value = values.get();
      if (value != 0) {
        entries.accept(values.position() - 1, value);
      }
    }
  }

  @Override
  public double shareScanned() {
    return (double) values.position() / values.limit();
  }
}
