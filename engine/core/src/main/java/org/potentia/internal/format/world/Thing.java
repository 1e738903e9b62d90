package org.potentia.internal.format.world;

/**
 * Something in a world, with its rules. It keeps all that changes in variables of the {@link Step}.
 * A <em>fixed</em> thing is asked only about its own cell, and a <em>loose</em> one about any.
 *
 * <p>To add a kind, implement the methods that concern it, and list it in {@link Kind}.
 */
interface Thing {
  /** Whether it keeps the agent and boxes out of the cell. */
  default boolean blocks(Step step, int cell) {
    return false;
  }

  /** Whether it is a wall or a door, which patrols and ghosts never pass. */
  default boolean isBarrier() {
    return false;
  }

  /** Whether it is in the cell. */
  default boolean occupies(Step step, int cell) {
    return true;
  }

  /** The agent, facing this fixed thing, plays {@code toggle}. */
  default void toggle(Step step) {}

  /** The turn of this loose thing, after the agent's. */
  default void move(Step step) {}

  /** The agent finishes its step in the cell. */
  default void meet(Step step, int cell) {}
}
