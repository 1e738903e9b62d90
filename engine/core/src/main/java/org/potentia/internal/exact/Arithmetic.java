package org.potentia.internal.exact;

import java.util.Arrays;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * A way to compute with fractions: exactly, modulo a prime, or rounded to some precision. Code
 * written against it finds ties in one and signs in another.
 */
public interface Arithmetic<T> {
  T zero();

  T one();

  T of(BigFraction value);

  T of(BigFloat value);

  T add(T a, T b);

  T subtract(T a, T b);

  T multiply(T a, T b);

  T inverse(T a);

  /** The sum plus a times b. */
  default T addProduct(T sum, T a, T b) {
    return add(sum, multiply(a, b));
  }

  /** A new array, of nulls. */
  T[] array(int length);

  /** A new array, of zeros. */
  default NumberArray<T> zeros(int length) {
    return new NumberArray.Boxed<>(this, length);
  }

  default T[] filled(int length, T value) {
    T[] array = array(length);
    Arrays.fill(array, value);
    return array;
  }
}
