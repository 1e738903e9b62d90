package org.potentia.internal.solver.limit.gain;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A workspace that one thread makes when it first needs it. */
final class Lazy<T> {
  private final Supplier<T> maker;
  private @Nullable T made;

  Lazy(Supplier<T> maker) {
    this.maker = maker;
  }

  T get() {
    if (made == null) {
      made = maker.get();
    }
    return made;
  }
}
