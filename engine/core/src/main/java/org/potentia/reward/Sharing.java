package org.potentia.reward;

import java.util.Arrays;
import org.potentia.reward.RewardSampler.Sink;

/** Hands the draw of a group's first state to the rest of the group. */
final class Sharing {
  /** Links each group's states into a list, which -1 ends. */
  private final int[] next;

  private boolean any;

  /** Takes the first state of each state's group, or -1 for a state in none. */
  Sharing(int[] leaders) {
    next = new int[leaders.length];
    Arrays.fill(next, -1);
    for (int state = 0; state < leaders.length; state++) {
      int leader = leaders[state];
      if (leader >= 0 && leader != state) {
        next[state] = next[leader];
        next[leader] = state;
        any = true;
      }
    }
  }

  boolean isEmpty() {
    return !any;
  }

  Sink around(Sink sink) {
    if (isEmpty()) {
      return sink;
    }
    return (leader, units, offset) -> {
      for (int state = leader; state >= 0; state = next[state]) {
        sink.put(state, units, offset);
      }
    };
  }
}
