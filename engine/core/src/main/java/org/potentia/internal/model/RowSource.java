package org.potentia.internal.model;

/** Gives the transitions of a model that is derived from another, one state after another. */
public interface RowSource {
  /** A state that is given none is absorbing. */
  void write(int state, Sink sink);

  /** Takes a state's transitions. Repeats add up. */
  interface Sink {
    void add(String action, int next, double probability);
  }
}
