package org.potentia.internal.solver;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;

/** Keeps costly results for all threads. Unlike in a plain map, making one may ask for another. */
public final class Memo {
  private final Map<Object, AtomicReference<Object>> cells = new ConcurrentHashMap<>();

  /** The result for the key, made the first time that it is asked for. */
  public <T> T once(Object key, Class<T> type, Supplier<T> maker) {
    AtomicReference<Object> cell = cells.computeIfAbsent(key, _ -> new AtomicReference<>());
    synchronized (cell) {
      Object known = cell.get();
      if (known == null) {
        known = maker.get();
        cell.set(known);
      }
      return type.cast(known);
    }
  }
}
