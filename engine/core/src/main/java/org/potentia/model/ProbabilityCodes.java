package org.potentia.model;

import it.unimi.dsi.fastutil.doubles.Double2IntOpenHashMap;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.util.Objects;

/** Numbers the distinct probabilities of a model that has few, for {@link Mdp} to store. */
final class ProbabilityCodes {
  private final Double2IntOpenHashMap codes = new Double2IntOpenHashMap();
  private final DoubleArrayList values = new DoubleArrayList();

  char code(double probability) {
    int code = codes.getOrDefault(probability, -1);
    if (code < 0) {
      // One code is left for the episodic model.
      code = Objects.checkIndex(values.size(), Character.MAX_VALUE);
      codes.put(probability, code);
      values.add(probability);
    }
    return (char) code;
  }

  /** Whether no code is left for a new probability. */
  boolean isFull() {
    return values.size() == Character.MAX_VALUE;
  }

  /** The probabilities by code. */
  double[] values() {
    return values.toDoubleArray();
  }
}
