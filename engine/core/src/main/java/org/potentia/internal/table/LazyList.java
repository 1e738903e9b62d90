package org.potentia.internal.table;

import java.util.AbstractList;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** A list whose items are made when read, so that they take no memory. */
public final class LazyList<T extends @Nullable Object> extends AbstractList<T> {
  private final int size;
  private final IntFunction<T> item;

  public LazyList(int size, IntFunction<T> item) {
    this.size = size;
    this.item = item;
  }

  @Override
  public T get(int index) {
    return item.apply(index);
  }

  @Override
  public int size() {
    return size;
  }
}
