package org.potentia.theory.vote;

/** A decision rule, made ready for one menu. */
interface Chooser {
  /** The chance of choosing from each side. */
  Contest.Result choose(Ranking.Order order, Sides sides);
}
