package org.potentia.internal.format.world;

/**
 * One step of play: the variables' values before it, those that it has reached, and its luck.
 * Things ask for luck as if from a random source.
 */
abstract class Step {
  final int[] before;
  final int[] now;

  Step(int[] start) {
    before = start.clone();
    now = start.clone();
  }

  /** One of so many outcomes, evenly. */
  abstract int pick(int count);

  /** Whether something with this chance happens. */
  abstract boolean happens(double chance);

  /** Takes the step back. */
  final void undo() {
    System.arraycopy(before, 0, now, 0, now.length);
  }
}
