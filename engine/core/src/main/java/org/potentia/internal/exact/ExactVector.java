package org.potentia.internal.exact;

import it.unimi.dsi.fastutil.doubles.Double2ObjectOpenHashMap;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import org.apache.commons.numbers.fraction.BigFraction;

/** Numbers that are known exactly, and are worked out only as they are asked for. */
public interface ExactVector {
  /** By index. Where the arithmetic rounds, each is within a few roundings, relatively. */
  <T> IntFunction<T> in(Arithmetic<T> arithmetic);

  /** The {@linkplain Rationals#of fractions} that some doubles stand for, less that of another. */
  static ExactVector of(IntToDoubleFunction values, double less) {
    BigFraction origin = Rationals.of(less);
    return new ExactVector() {
      @Override
      public <T> IntFunction<T> in(Arithmetic<T> arithmetic) {
        var known = new Double2ObjectOpenHashMap<T>();
        return index ->
            known.computeIfAbsent(
                values.applyAsDouble(index),
                (double value) -> arithmetic.of(Rationals.of(value).subtract(origin)));
      }
    };
  }

  /** The vector whose entry i is this one's entry {@code source(i)}. */
  default ExactVector gathered(IntUnaryOperator source) {
    ExactVector inner = this;
    return new ExactVector() {
      @Override
      public <T> IntFunction<T> in(Arithmetic<T> arithmetic) {
        IntFunction<T> entries = inner.in(arithmetic);
        return index -> entries.apply(source.applyAsInt(index));
      }
    };
  }

  /** The vector whose entry i is this one's dot product with row i, which is not negative. */
  default ExactVector mixed(IntFunction<RationalVector> rows) {
    ExactVector inner = this;
    return new ExactVector() {
      @Override
      public <T> IntFunction<T> in(Arithmetic<T> arithmetic) {
        IntFunction<T> entries = inner.in(arithmetic);
        return index -> rows.apply(index).dot(arithmetic, entries);
      }
    };
  }
}
