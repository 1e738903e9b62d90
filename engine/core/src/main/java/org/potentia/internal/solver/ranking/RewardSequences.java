package org.potentia.internal.solver.ranking;

import static org.potentia.internal.exact.Modular.RESIDUES;

import it.unimi.dsi.fastutil.ints.Int2LongOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import org.potentia.internal.exact.ExactRewards;
import org.potentia.internal.exact.Modular;
import org.potentia.internal.lanes.LaneArray;
import org.potentia.internal.lanes.LaneType;
import org.potentia.internal.solver.Batch;
import org.potentia.internal.solver.Structure;
import org.potentia.model.Mdp;

/**
 * A quick proof of ties in a deterministic model, at any discount. If all of each state's possible
 * moves meet the same rewards for ever, they are tied.
 *
 * <p>A sequence is known by its <em>fingerprint</em> (Karp and Rabin, 1987): its value at an
 * arbitrary discount in {@link Modular}. In place of each reward stands its double, if the rewards
 * are discrete, or else its {@linkplain ExactRewards#groups group}.
 */
public final class RewardSequences {
  private static final long UNKNOWN = -1;

  /** Less its place, the mark of a row on the path in hand. */
  private static final long ON_PATH = -2;

  private final Structure structure;
  private final LaneArray rewards;
  private final ExactRewards exact;
  private final long[] groups;

  /** By lane and row, where the first possible move leads. */
  private final int[][] next;

  /** By lane, where each other possible move leads, with its own row. */
  private final LongArrayList[] rivals;

  private final long[] fingerprints;
  private final int[] path;

  /** By a cycle's length, what turns the sum over one lap into that over all. */
  private final Int2LongOpenHashMap scales = new Int2LongOpenHashMap();

  private int lane;

  RewardSequences(Batch batch, ExactRewards exact) {
    structure = batch.problem().structure();
    rewards = batch.rewards();
    this.exact = exact;
    groups = new long[exact.discrete() ? 0 : rewards.rows()];
    Arrays.setAll(
        groups,
        row -> Integer.toUnsignedLong(exact.groups().applyAsInt(structure.stateOfRow()[row])));
    next = new int[rewards.width()][rewards.rows()];
    rivals = new LongArrayList[rewards.width()];
    Arrays.setAll(rivals, _ -> new LongArrayList());
    fingerprints = new long[rewards.rows()];
    path = new int[rewards.rows()];
  }

  /** Takes the possible moves of some lanes. */
  public void follow(long lanes, long[] possible) {
    Mdp mdp = structure.mdp();
    int[] original = structure.twins().originals();
    int[] rowOfState = structure.layout().rowOfState;
    Arrays.stream(rivals).forEach(LongArrayList::clear);
    for (int state = 0; state < rowOfState.length; state++) {
      int row = rowOfState[state];
      long seen = 0;
      for (int choice = mdp.firstChoice(state); choice < mdp.endChoice(state); choice++) {
        long marks = original[choice] == choice ? possible[choice] & lanes : 0;
        int target = rowOfState[mdp.target(choice)];
        for (long rest = marks & ~seen; rest != 0; rest &= rest - 1) {
          next[Long.numberOfTrailingZeros(rest)][row] = target;
        }
        for (long rest = marks & seen; rest != 0; rest &= rest - 1) {
          rivals[Long.numberOfTrailingZeros(rest)].add(LaneType.pack(target, row));
        }
        seen |= marks;
      }
    }
  }

  /** Turns to one of those lanes, and returns whether its possible moves are tied. */
  public boolean areTied(int lane) {
    this.lane = lane;
    Arrays.fill(fingerprints, UNKNOWN);
    long[] pairs = rivals[lane].elements();
    for (int i = 0; i < rivals[lane].size(); i++) {
      if (fingerprint((int) pairs[i]) != fingerprint(next[lane][(int) (pairs[i] >>> 32)])) {
        return false;
      }
    }
    return true;
  }

  /** Of the rewards from a row on, in the lane in hand. */
  public long fingerprint(int row) {
    long known = fingerprints[row];
    return known >= 0 ? known : walkFrom(row);
  }

  private long walkFrom(int start) {
    int[] moves = next[lane];
    int length = 0;
    int row = start;
    for (; fingerprints[row] == UNKNOWN; row = moves[row]) {
      fingerprints[row] = ON_PATH - length;
      path[length++] = row;
    }
    long later = fingerprints[row];
    later = later >= 0 ? later : ofCycle((int) (ON_PATH - later), length);
    while (length > 0) {
      later = prefixed(symbol(path[--length], lane), later);
      fingerprints[path[length]] = later;
    }
    return later;
  }

  private long ofCycle(int from, int to) {
    long sum = 0;
    long lap = 1;
    for (int step = to - 1; step >= from; step--) {
      sum = prefixed(symbol(path[step], lane), sum);
      lap = prefixed(0, lap);
    }
    if (!scales.containsKey(to - from)) {
      scales.put(to - from, (long) RESIDUES.inverse(RESIDUES.subtract(1L, lap)));
    }
    return Modular.product(sum, scales.get(to - from));
  }

  /** What stands for a reward. */
  long symbol(int row, int lane) {
    return exact.discrete()
        ? Modular.sum(Double.doubleToRawLongBits(rewards.get(row, lane)), 0)
        : groups[row];
  }

  private static long prefixed(long symbol, long later) {
    return Modular.sum(symbol, Modular.product(Modular.SOME_DISCOUNT, later));
  }
}
