package org.potentia.internal.belief.ranking;

import static org.potentia.internal.exact.Modular.RESIDUES;

import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.potentia.internal.belief.ExactFilter;
import org.potentia.internal.belief.StartBeliefs;
import org.potentia.internal.exact.ExactRewards;
import org.potentia.internal.exact.RationalVector;
import org.potentia.internal.solver.Structure;
import org.potentia.internal.solver.graph.Graph;
import org.potentia.internal.solver.ranking.ExactMdp;
import org.potentia.model.Mdp;
import org.potentia.model.Pomdp;

/**
 * Proves ties that a sample's rewards make, where the beliefs do not close and bounds never could.
 * Two choices tie if they lead to the same chances of each observation and each class of bisimilar
 * hidden states. Where the reward can no longer change, only its expectation counts.
 */
public final class ExactTies {
  private final StartBeliefs roots;
  private final Pomdp pomdp;
  private final Mdp mdp;
  private final ExactRewards source;
  private final ClosedRoots closed;
  private final ExactMdp<Long> residues;
  private final Int2ObjectOpenHashMap<Long> emissions = new Int2ObjectOpenHashMap<>();
  private final Graph predecessors;
  private final Long[] rewards;
  private final BitSet changing = new BitSet();

  /** By state, a hash of its class; null until asked for. */
  private long @Nullable [] classes;

  private long sample = -1;

  public ExactTies(StartBeliefs roots, ExactRewards source, double gamma) {
    this.closed = new ClosedRoots(roots, gamma);
    this.roots = roots;
    this.pomdp = roots.pomdp();
    this.mdp = pomdp.mdp();
    this.source = source;
    var structure = new Structure(mdp);
    this.residues = ExactMdp.of(structure, RESIDUES);
    this.predecessors = structure.predecessors();
    this.rewards = new Long[mdp.stateCount()];
  }

  void turnTo(long sample) {
    if (sample != this.sample) {
      this.sample = sample;
      Arrays.setAll(rewards, source.sample(sample).in(RESIDUES));
      classes = null;
    }
  }

  /**
   * Decides a root's calls if its possible choices are proven tied, or if its own beliefs close.
   */
  void decide(int root, int lane, OptimalChoices calls) {
    calls.confirmTied(root, lane, this::areTied);
    if (calls.isUndecided(root, lane)) {
      closed.rank(source.sample(sample), root, lane, calls);
    }
  }

  /** Whether two of a root's choices have the same expected next reward. */
  boolean areLevelNext(int choice, int other) {
    IntFunction<Long> next =
        c -> belief(c).dot(RESIDUES, s -> residues.expectation(taken(s, c), rewards));
    return next.apply(choice).equals(next.apply(other));
  }

  /** Whether two of a root's choices are proven to be worth the same. */
  private boolean areTied(int choice, int other) {
    long[] known = classes == null ? findClasses() : classes;
    classes = known;
    IntFunction<Long> next = c -> belief(c).dot(RESIDUES, s -> outlook(s, roots.action(c), known));
    return next.apply(choice).equals(next.apply(other));
  }

  /**
   * Partition refinement: states stay together while their rewards and all their outlooks agree.
   */
  private long[] findClasses() {
    findChanging();
    long[] classes = Arrays.stream(rewards).mapToLong(Long::longValue).toArray();
    for (int count = new LongOpenHashSet(classes).size(), before = 0;
        before < count && count < classes.length;
        before = count, count = new LongOpenHashSet(classes).size()) {
      long[] coarse = classes.clone();
      for (int state = 0; state < classes.length; state++) {
        for (int action : pomdp.actions(state)) {
          classes[state] += hash(action, outlook(state, action, coarse));
        }
      }
    }
    return classes;
  }

  /** A linear hash of the chances of each observation and class after an action. */
  private Long outlook(int state, int action, long[] classes) {
    int choice = pomdp.choice(state, action);
    Long sum = RESIDUES.zero();
    for (int t = mdp.firstTransition(choice); t < mdp.endTransition(choice); t++) {
      int row = pomdp.observationRow(action, mdp.target(t));
      for (int e = pomdp.firstEmission(row); e < pomdp.endEmission(row); e++) {
        Long chance = RESIDUES.multiply(residues.probability(choice, t), emission(row, e));
        int next = mdp.target(t);
        long label = changing.get(next) ? hash(pomdp.observation(e), classes[next]) : rewards[next];
        sum = RESIDUES.addProduct(sum, chance, label);
      }
    }
    return sum;
  }

  private Long emission(int row, int entry) {
    return emissions.computeIfAbsent(
        entry, _ -> RESIDUES.of(ExactFilter.emissions(pomdp, row).get(pomdp.observation(entry))));
  }

  /** Below the prime. */
  private static long hash(int label, long value) {
    return HashCommon.murmurHash3(HashCommon.murmurHash3(value) + label + 1) >>> 4;
  }

  /** Marks the states from which another reward can be reached. */
  private void findChanging() {
    changing.clear();
    var due = new IntArrayList();
    for (int state = 0; state < rewards.length; state++) {
      for (int k = 0; k < predecessors.degree(state); k++) {
        int before = predecessors.neighbour(state, k);
        if (!rewards[before].equals(rewards[state])) {
          due.push(before);
        }
      }
    }
    while (!due.isEmpty()) {
      int state = due.popInt();
      if (!changing.get(state)) {
        changing.set(state);
        predecessors.addNeighbours(due, state);
      }
    }
  }

  private RationalVector belief(int choice) {
    return roots.beliefs().get(roots.owner(choice)).weights();
  }

  /** The hidden state's own choice for one of the roots' choices. */
  private int taken(int state, int choice) {
    return pomdp.choice(state, roots.action(choice));
  }
}
