package org.potentia.internal.format.array;

import java.io.IOException;
import java.util.List;

/** A dense or sparse array in a file or in memory, which is scanned rather than copied. */
public interface StoredArray {
  /** The file, for messages. */
  String source();

  List<Long> shape();

  default long size() {
    return shape().stream().reduce(1L, Math::multiplyExact);
  }

  boolean isHalfPrecision();

  /** Whether {@link #scan} finishes each row before the next. */
  boolean isRowMajor();

  /** Visits the entries that are not zero. A sparse array may repeat an index. */
  void scan(Entries entries) throws IOException;

  /** How far the current scan has come, from 0 to 1. */
  double shareScanned();

  interface Entries {
    /** Takes an entry with its index in the flattened array, where the last axis varies fastest. */
    void accept(long index, double value);
  }
}
