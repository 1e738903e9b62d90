package org.potentia.internal.solver.ranking;

import static org.potentia.internal.exact.Modular.RESIDUES;

import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import java.util.function.IntPredicate;
import org.potentia.internal.exact.Modular;
import org.potentia.internal.lanes.LaneType;
import org.potentia.internal.solver.Structure;
import org.potentia.model.Mdp;

/**
 * A proof of ties in one pass, at any discount. Suppose that the states fall into classes, and that
 * within a class all have one reward, and all their candidates have the same chance of reaching
 * each class (Kemeny and Snell, 1960). Then the candidates are tied, as mirror images are. The
 * classes may be any guess, since this checks them.
 */
public final class Lumping {
  private final Mdp mdp;
  private final ExactMdp<Long> model;

  /** By class, a fingerprint of its reward and its chances. */
  private final Long2LongOpenHashMap fingerprints = new Long2LongOpenHashMap();

  public Lumping(Structure structure) {
    mdp = structure.mdp();
    model = ExactMdp.of(structure, RESIDUES);
  }

  /**
   * Whether the candidates of some states, which they do not leave, are proven tied.
   *
   * @param classes by state, any number that names its class
   * @param rewards by state, a number that only states with the same reward share
   */
  public boolean provesTies(int[] states, long[] classes, int[] rewards, IntPredicate candidates) {
    fingerprints.clear();
    for (int state : states) {
      long reward = HashCommon.murmurHash3((long) rewards[state]);
      for (int choice = mdp.firstChoice(state); choice < mdp.endChoice(state); choice++) {
        if (candidates.test(choice)) {
          long fingerprint = reward ^ chances(choice, classes);
          if (fingerprints.getOrDefault(classes[state], fingerprint) != fingerprint) {
            return false;
          }
          fingerprints.put(classes[state], fingerprint);
        }
      }
    }
    return true;
  }

  /**
   * Likewise for the level candidates, where the guess is that states of one value are alike.
   *
   * @param values by state, scaled to integers, of which the last 64 bits will do
   * @param error how far apart those of equal values may be
   */
  boolean provesTies(Candidates candidates, long[] values, double error, int[] rewards) {
    int[] states = candidates.wantedStates();
    int[] sorted = states.clone();
    IntArrays.unstableSort(sorted, (a, b) -> Long.compare(values[a], values[b]));
    long[] classes = new long[values.length];
    for (int k = 0, cluster = 0; k < sorted.length; k++) {
      long gap = k == 0 ? 0 : values[sorted[k]] - values[sorted[k - 1]];
      cluster += gap < 0 || (double) gap > error ? 1 : 0;
      classes[sorted[k]] = LaneType.pack(cluster, rewards[sorted[k]]);
    }
    return provesTies(states, classes, rewards, c -> candidates.behindFrom[c] == Candidates.LEVEL);
  }

  /** The expectation of a number that is arbitrary for each class. */
  private long chances(int choice, long[] classes) {
    long sum = 0;
    for (int t = mdp.firstTransition(choice); t < mdp.endTransition(choice); t++) {
      long arbitrary = HashCommon.murmurHash3(~classes[mdp.target(t)]) >>> 4;
      sum = Modular.sum(sum, Modular.product(model.probability(choice, t), arbitrary));
    }
    return sum;
  }
}
