package org.potentia.internal.exact;

/** Numbers of an {@link Arithmetic}, which may keep them unboxed, with the loops of elimination. */
public interface NumberArray<T> {
  T get(int index);

  void set(int index, T value);

  /** Adds a multiple of a sparse row's entries from one on. Both arrays have one arithmetic. */
  void addMultiple(T factor, int[] columns, NumberArray<T> weights, int from);

  /** Numbers that are kept as objects. */
  final class Boxed<T> implements NumberArray<T> {
    private final Arithmetic<T> numbers;
    private final T[] values;

    Boxed(Arithmetic<T> numbers, int length) {
      this.numbers = numbers;
      this.values = numbers.filled(length, numbers.zero());
    }

    @Override
    public T get(int index) {
      return values[index];
    }

    @Override
    public void set(int index, T value) {
      values[index] = value;
    }

    @Override
    public void addMultiple(T factor, int[] columns, NumberArray<T> weights, int from) {
      for (int i = from; i < columns.length; i++) {
        values[columns[i]] = numbers.addProduct(values[columns[i]], factor, weights.get(i));
      }
    }
  }
}
