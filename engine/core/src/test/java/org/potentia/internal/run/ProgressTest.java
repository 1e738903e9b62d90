package org.potentia.internal.run;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;
import org.potentia.format.Models;

class ProgressTest {
  private long seconds;
  private final Progress progress = new Progress(2, () -> seconds * 1_000_000_000);

  private void start(long samples) {
    for (int job = 0; job < 2; job++) {
      progress.weigh(job, Models.read("grid:2x2").mdp(), 0.9);
      progress.update(job, 0, samples);
    }
    assertTrue(Double.isNaN(progress.status().secondsLeft()));
  }

  @Test
  void theTimeLeftForgetsAJobThatWasCheaperThanItsWeight() {
    start(1000);
    progress.update(0, 1000, 1000);
    double left = 0;
    for (seconds = 1; seconds <= 20; seconds++) {
      progress.update(1, 10 * seconds, 1000);
      left = progress.status().secondsLeft();
    }
    assertEquals(80, left, 1e-6);
  }

  @Test
  void aLongSliceLeavesTheTimeLeftKnown() {
    start(10);
    seconds = 1;
    progress.update(0, 1, 10);
    for (; seconds < 100; seconds++) {
      assertEquals(19.0 * seconds, progress.status().secondsLeft(), 1e-6);
    }
  }
}
