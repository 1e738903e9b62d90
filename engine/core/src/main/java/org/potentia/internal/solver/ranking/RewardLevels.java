package org.potentia.internal.solver.ranking;

import static org.potentia.internal.exact.Modular.RESIDUES;

import it.unimi.dsi.fastutil.doubles.Double2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.potentia.internal.exact.ExactRewards;
import org.potentia.internal.exact.ExactVector;
import org.potentia.internal.exact.Fractions;
import org.potentia.internal.exact.Rationals;
import org.potentia.internal.lanes.LaneArray;
import org.potentia.internal.solver.Batch;

/** The distinct rewards of one lane after another, numbered upward from 0. */
public final class RewardLevels {
  /** Unrelated fractions, as in a file, have a common denominator that grows with their number. */
  private static final int MOST_BITS = 4096;

  /** By state. */
  public final int[] levels;

  private final LaneArray rewards;
  private final int[] stateOfRow;
  private final ExactRewards exact;

  /** By state; empty for discrete rewards. */
  private final int[] groups;

  /** By reward, its place in {@link #firstStates}. */
  private final Double2IntOpenHashMap places = new Double2IntOpenHashMap();

  private final IntArrayList firstStates = new IntArrayList();

  RewardLevels(Batch batch, ExactRewards exact) {
    this.rewards = batch.rewards();
    this.stateOfRow = batch.problem().structure().stateOfRow();
    this.exact = exact;
    groups =
        IntStream.range(0, exact.discrete() ? 0 : stateOfRow.length).map(exact.groups()).toArray();
    levels = new int[stateOfRow.length];
  }

  public int count() {
    return firstStates.size();
  }

  /** Turns to a lane, or returns false if its doubles do not show the order of its rewards. */
  boolean find(int lane) {
    places.clear();
    firstStates.clear();
    double last = Double.NaN;
    int place = 0;
    for (int row = 0; row < levels.length; row++) {
      int state = stateOfRow[row];
      double reward = rewards.get(row, lane);
      if (reward != last) {
        last = reward;
        place = places.getOrDefault(reward, count());
        if (place == count()) {
          places.put(reward, place);
          firstStates.add(state);
        }
      }
      levels[state] = place;
      if (!exact.discrete() && groups[state] != groups[firstStates.getInt(place)]) {
        return false;
      }
    }
    return sort();
  }

  /** Whether the states of each level have the same reward in the sample. */
  boolean areExact(ExactVector sample) {
    IntFunction<Long> residues = sample.in(RESIDUES);
    long[] byLevel = new long[count()];
    firstStates.forEach(state -> byLevel[levels[state]] = residues.apply(state));
    return IntStream.range(0, levels.length).allMatch(s -> residues.apply(s) == byLevel[levels[s]]);
  }

  /**
   * By level, the sample's reward less the least, over their common denominator if that is short.
   */
  public Optional<BigInteger[]> integers(ExactVector sample) {
    IntFunction<BigFraction> ofState = sample.in(Fractions.FRACTIONS);
    var fractions = new BigFraction[count()];
    firstStates.forEach(state -> fractions[levels[state]] = ofState.apply(state));
    BigInteger common = BigInteger.ONE;
    for (BigFraction reward : fractions) {
      common = Rationals.lcm(common, reward.getDenominator());
      if (common.bitLength() > MOST_BITS) {
        return Optional.empty();
      }
    }
    BigInteger least = Rationals.wholeMultiple(fractions[0], common);
    var integers = new BigInteger[fractions.length];
    for (int level = 0; level < integers.length; level++) {
      integers[level] = Rationals.wholeMultiple(fractions[level], common).subtract(least);
    }
    return Optional.of(integers);
  }

  private boolean sort() {
    double[] sorted = places.keySet().toDoubleArray();
    Arrays.sort(sorted);
    int[] levelAt = new int[sorted.length];
    for (int level = 1; level < sorted.length; level++) {
      double error = ExactRewards.RELATIVE_ERROR * sorted[level] + exact.error();
      if (sorted[level] - sorted[level - 1] <= 2 * error + ExactRewards.UNDERFLOW) {
        return false;
      }
      levelAt[places.get(sorted[level])] = level;
    }
    for (int state = 0; state < levels.length; state++) {
      levels[state] = levelAt[levels[state]];
    }
    return true;
  }
}
