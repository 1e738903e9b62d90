package org.potentia.internal.solver.limit.ranking;

import static org.potentia.internal.solver.limit.series.ActionStatus.LEVEL;
import static org.potentia.internal.solver.limit.series.ActionStatus.WORSE;

import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.potentia.internal.exact.ExactVector;
import org.potentia.internal.solver.Structure;
import org.potentia.internal.solver.graph.Graph;
import org.potentia.internal.solver.limit.series.ActionStatus;
import org.potentia.internal.solver.ranking.IntegerProbabilities;
import org.potentia.internal.solver.ranking.Lumping;
import org.potentia.internal.solver.ranking.RewardLevels;

/**
 * Steps without rounding, for {@link IntegerProbabilities}. Scaled by a power of the denominator,
 * an expected reward is an integer, which is kept in limbs that leave room for one step's products.
 */
final class IntegerSteps extends Steps {
  /** A sample may take this many multiply-adds, a few seconds' worth. */
  private static final double BUDGET = 2e9;

  private static final int MOST_LIMBS = 1 << 22;

  private final int[] numerators;
  private final int limbBits;
  private final Graph predecessors;
  private final Lumping lumping;
  private final int[] states = IntStream.range(0, held.length).toArray();
  private final boolean[] contested = new boolean[held.length];

  /** By state, a hash of its terms so far. States that agree in those may be lumped. */
  private final long[] histories = new long[held.length];

  /** The states that a reward has reached, in that order. All others' terms are 0. */
  private final IntArrayList reached = new IntArrayList();

  private final boolean[] isReached = new boolean[held.length];

  /** By limb, least first, and state: this step's terms and the next one's. */
  private long[][] terms = {};

  private long[][] next = {};
  private int limbs;

  /** Whether the last step dropped a choice, and whether it left a reached state several. */
  private boolean dropped;

  private boolean open;

  IntegerSteps(Structure structure, ActionStatus status, int[] held) {
    super(structure, status, held);
    IntegerProbabilities probabilities = IntegerProbabilities.of(structure);
    numerators = probabilities.numerators;
    limbBits = Long.numberOfLeadingZeros(probabilities.denominator) - 1;
    predecessors = structure.predecessors();
    lumping = new Lumping(structure);
  }

  /** Makes the status, or returns false if that would take too long. */
  boolean rank(RewardLevels rewards, ExactVector sample) {
    BigInteger[] integers = rewards.integers(sample).orElse(null);
    if (integers == null || !start(rewards.levels, integers)) {
      return false;
    }
    double work = 0;
    for (int step = 0, spread = 0, nextProof = 0; step < held.length; step++) {
      for (int end = reached.size(); spread < end; spread++) {
        for (int k = 0; k < predecessors.degree(reached.getInt(spread)); k++) {
          reach(predecessors.neighbour(reached.getInt(spread), k));
        }
      }
      work += (double) limbs * reached.size() * mdp.transitionCount() / mdp.choiceCount();
      if (work > BUDGET || !makeRoom(limbs + 1)) {
        return false;
      }
      advance();
      boolean everywhere = spread == reached.size();
      if (everywhere && !open) {
        break;
      }
      if (everywhere && !dropped && step >= nextProof) {
        nextProof = step + 1 + step / 8;
        if (lumping.provesTies(states, histories, rewards.levels, c -> status.calls[c] == LEVEL)) {
          break;
        }
      }
      if (step == lateStep() && areTied(sample)) {
        break;
      }
    }
    return true;
  }

  private boolean start(int[] levels, BigInteger[] rewards) {
    for (int limb = 0; limb < terms.length; limb++) {
      Arrays.fill(terms[limb], 0);
      Arrays.fill(next[limb], 0);
    }
    limbs = rewards[rewards.length - 1].bitLength() / limbBits + 1;
    if (!makeRoom(limbs)) {
      return false;
    }
    long[] byLevel = new long[rewards.length];
    for (int limb = 0; limb < limbs; limb++) {
      int shift = limb * limbBits;
      Arrays.setAll(byLevel, level -> low(rewards[level].shiftRight(shift).longValue()));
      Arrays.setAll(terms[limb], state -> byLevel[levels[state]]);
    }
    status.open();
    reached.clear();
    Arrays.fill(isReached, false);
    Arrays.fill(contested, true);
    for (int state = 0; state < held.length; state++) {
      held[state] = mdp.firstChoice(state);
      histories[state] = levels[state];
      if (levels[state] > 0) {
        reach(state);
      }
    }
    return true;
  }

  private void reach(int state) {
    if (!isReached[state]) {
      isReached[state] = true;
      reached.add(state);
    }
  }

  private boolean makeRoom(int wanted) {
    if ((long) wanted * held.length > MOST_LIMBS) {
      return false;
    }
    for (int limb = terms.length; limb < wanted; limb++) {
      terms = Arrays.copyOf(terms, limb + 1);
      next = Arrays.copyOf(next, limb + 1);
      terms[limb] = new long[held.length];
      next[limb] = new long[held.length];
    }
    return true;
  }

  private void advance() {
    dropped = false;
    open = false;
    long carries = 0;
    for (int i = 0; i < reached.size(); i++) {
      int state = reached.getInt(i);
      if (contested[state]) {
        narrow(state);
      }
      long carry = 0;
      long history = histories[state];
      for (int limb = 0; limb < limbs; limb++) {
        long sum = carry + sum(held[state], terms[limb]);
        next[limb][state] = low(sum);
        history = HashCommon.mix(history + low(sum));
        carry = sum >> limbBits;
      }
      next[limbs][state] = carry;
      histories[state] = history + carry;
      carries |= carry;
    }
    limbs += carries == 0 ? 0 : 1;
    long[][] newest = next;
    next = terms;
    terms = newest;
  }

  /** Drops the state's choices that fall behind in this step. */
  private void narrow(int state) {
    int level = 1;
    for (int rival = held[state] + 1; rival < mdp.endChoice(state); rival++) {
      if (status.calls[rival] == LEVEL) {
        int sign = compare(rival, held[state]);
        if (sign > 0) {
          Arrays.fill(status.calls, held[state], rival, WORSE);
          held[state] = rival;
          level = 1;
        } else if (sign < 0) {
          status.calls[rival] = WORSE;
        } else {
          level++;
        }
        dropped |= sign != 0;
      }
    }
    contested[state] = level > 1;
    open |= level > 1;
  }

  private int compare(int choice, int other) {
    long carry = 0;
    long digits = 0;
    for (int limb = 0; limb < limbs; limb++) {
      long difference = carry + sum(choice, terms[limb]) - sum(other, terms[limb]);
      digits |= low(difference);
      carry = difference >> limbBits;
    }
    return Long.signum(carry == 0 ? digits : carry);
  }

  private long sum(int choice, long[] limb) {
    long sum = 0;
    for (int t = mdp.firstTransition(choice), end = mdp.endTransition(choice); t < end; t++) {
      sum += numerators[t] * limb[mdp.target(t)];
    }
    return sum;
  }

  private long low(long number) {
    return number & ((1L << limbBits) - 1);
  }
}
