package org.potentia.model;

/** What an agent on a grid observes. With less than its position, the model is a {@link Pomdp}. */
public enum Sight {
  /** Its cell. */
  POSITION,

  /** Which of its moves are blocked, and whether its cell is absorbing. */
  WALLS,

  /**
   * Nothing. It cannot know which moves are legal, so every cell offers all of them, and a blocked
   * one stays put.
   */
  NOTHING
}
