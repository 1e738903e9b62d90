package org.potentia.internal.theory.vote;

import java.io.Serializable;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The distinct rearrangements over the states of some values, such as rewards or their
 * distributions. A member is given as a permutation: for each state, the state whose value it
 * takes.
 */
public final class Orbit implements Serializable {
  /** For each distinct value, the states that hold it at first. */
  private final int[][] holders;

  private final int stateCount;
  private final long size;

  /** The orbit of one value for each state. Values count as the same if they are equal. */
  public Orbit(List<?> values) {
    stateCount = values.size();
    holders =
        IntStream.range(0, stateCount)
            .boxed()
            .collect(Collectors.groupingBy(values::get, LinkedHashMap::new, Collectors.toList()))
            .values()
            .stream()
            .map(states -> states.stream().mapToInt(state -> state).toArray())
            .toArray(int[][]::new);
    size = multinomial(holders);
  }

  public static Orbit of(double[] reward) {
    // Adding zero turns -0 into 0.
    return new Orbit(Arrays.stream(reward).map(value -> value + 0.0).boxed().toList());
  }

  /** The reward in which each state takes the value of its source. */
  public static double[] rearranged(double[] reward, int[] sources) {
    double[] member = new double[reward.length];
    Arrays.setAll(member, state -> reward[sources[state]]);
    return member;
  }

  private static long multinomial(int[][] groups) {
    BigInteger count = BigInteger.ONE;
    int placed = 0;
    for (int[] group : groups) {
      for (int k = 1; k <= group.length; k++) {
        count = count.multiply(BigInteger.valueOf(++placed)).divide(BigInteger.valueOf(k));
        if (count.bitLength() > Long.SIZE - 2) {
          return Long.MAX_VALUE;
        }
      }
    }
    return count.longValueExact();
  }

  /** The number of members, or {@link Long#MAX_VALUE} if there are more than about 10^18. */
  public long size() {
    return size;
  }

  /** The member at this place in lexicographic order. The size times the states must fit a long. */
  public int[] member(long rank) {
    int[] sources = new int[stateCount];
    int[] used = new int[holders.length];
    long rest = rank;
    long completions = size;
    for (int state = 0; state < stateCount; state++) {
      for (int value = 0; ; value++) {
        long starting =
            Math.multiplyExact(completions, holders[value].length - used[value])
                / (stateCount - state);
        if (rest < starting) {
          completions = starting;
          sources[state] = holders[value][used[value]++];
          break;
        }
        rest -= starting;
      }
    }
    return sources;
  }
}
