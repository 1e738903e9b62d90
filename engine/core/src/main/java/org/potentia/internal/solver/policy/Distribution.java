package org.potentia.internal.solver.policy;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;

/** A probability distribution over states, as a list in which a state may come more than once. */
public final class Distribution {
  private final IntArrayList states = new IntArrayList();
  private final DoubleArrayList masses = new DoubleArrayList();
  private double remainder;
  private double error;

  /** Spread evenly over some states. */
  public static Distribution even(int... states) {
    var even = new Distribution();
    for (int state : states) {
      even.add(state, 1.0 / states.length);
    }
    return even;
  }

  public void clear() {
    states.clear();
    masses.clear();
    remainder = 0;
    error = 0;
  }

  public void add(int state, double mass) {
    states.add(state);
    masses.add(mass);
  }

  /** Adds mass that could lie anywhere. */
  public void addRemainder(double mass) {
    remainder += mass;
  }

  public void addError(double bound) {
    error += bound;
  }

  public int size() {
    return states.size();
  }

  public int state(int entry) {
    return states.getInt(entry);
  }

  public double mass(int entry) {
    return masses.getDouble(entry);
  }

  /** What the entries lack to 1: the play that met an undecided call, or was cut short. */
  public double remainder() {
    return remainder;
  }

  /** A bound on the error of any set's mass, apart from the remainder. */
  public double error() {
    return Math.min(1, error);
  }
}
