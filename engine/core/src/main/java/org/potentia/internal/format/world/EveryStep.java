package org.potentia.internal.format.world;

import it.unimi.dsi.fastutil.ints.IntArrayList;

/** Goes through every outcome of a step, by playing it again with each sequence of luck. */
final class EveryStep extends Step {
  // Each draw of this play: what it gave, and of how many.
  private final IntArrayList drawn = new IntArrayList();
  private final IntArrayList counts = new IntArrayList();
  private int draws;
  private double probability = 1;

  EveryStep(int[] start) {
    super(start);
  }

  @Override
  int pick(int count) {
    probability /= count;
    return draw(count);
  }

  @Override
  boolean happens(double chance) {
    boolean happens = chance == 1 || (chance > 0 && draw(2) == 1);
    probability *= happens ? chance : 1 - chance;
    return happens;
  }

  private int draw(int count) {
    if (draws == drawn.size()) {
      drawn.add(0);
      counts.add(count);
    }
    return drawn.getInt(draws++);
  }

  /** That of the outcome just played. */
  double probability() {
    return probability;
  }

  /** Takes the step back, and says whether it has another outcome to play. */
  boolean next() {
    undo();
    draws = 0;
    probability = 1;
    while (!drawn.isEmpty() && drawn.topInt() == counts.topInt() - 1) {
      drawn.popInt();
      counts.popInt();
    }
    if (!drawn.isEmpty()) {
      drawn.push(drawn.popInt() + 1);
    }
    return !drawn.isEmpty();
  }
}
