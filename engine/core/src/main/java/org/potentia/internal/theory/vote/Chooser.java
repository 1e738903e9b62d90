package org.potentia.internal.theory.vote;

/** A decision rule, made ready for one menu. */
public interface Chooser {
  /** The chance of choosing from each side. */
  ExactComparison.Result choose(Ranking.Order order, Sides sides);
}
