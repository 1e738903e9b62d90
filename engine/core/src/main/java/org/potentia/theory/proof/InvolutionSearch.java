package org.potentia.theory.proof;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.potentia.theory.option.Outcome;

/**
 * Finds an involution that meets some {@link Copy} demands, by backtracking over the states that
 * their sources visit. After each swap it drops the partners that {@link ColourRefinement} no
 * longer allows, checks that the states left can all have different partners, and goes on with the
 * most constrained. States stay put if they can, which keeps certificates short.
 */
final class InvolutionSearch {
  private static final int NONE = -1;

  /** The state of each column. */
  private final int[] states;

  private final int[] partner;
  private final Budget budget;

  private InvolutionSearch(int[] states, Budget budget) {
    this.states = states;
    this.budget = budget;
    partner = new int[states.length];
    Arrays.fill(partner, NONE);
  }

  /** Empty only if there is no such involution. */
  static Optional<Involution> find(List<Copy> copies, Budget budget) throws Budget.Exhausted {
    List<Outcome> sources =
        copies.stream().flatMap(copy -> copy.source().members().stream()).toList();
    List<Outcome> targets =
        copies.stream().flatMap(copy -> copy.target().members().stream()).toList();
    int[] states = visited(Stream.concat(sources.stream(), targets.stream()));
    budget.spend((long) states.length * (sources.size() + targets.size()));
    var everyColumn = new BitSet();
    everyColumn.set(0, states.length);
    Map<Integer, BitSet> open = new TreeMap<>();
    for (int state : visited(sources.stream())) {
      open.put(Arrays.binarySearch(states, state), everyColumn);
    }
    var search = new InvolutionSearch(states, budget);
    ColourRefinement blocks = ColourRefinement.of(copies, states);
    return blocks.suffice() && search.complete(blocks, open)
        ? Optional.of(search.involution())
        : Optional.empty();
  }

  private static int[] visited(Stream<Outcome> outcomes) {
    return outcomes
        .flatMap(outcome -> outcome.entries().keySet().stream())
        .distinct()
        .mapToInt(state -> state)
        .sorted()
        .toArray();
  }

  /** Finds partners for the columns in {@code earlier} that lack one, among those it lists. */
  private boolean complete(ColourRefinement blocks, Map<Integer, BitSet> earlier)
      throws Budget.Exhausted {
    if (restCanStay(blocks, earlier.keySet())) {
      return true;
    }
    Map<Integer, BitSet> open = new TreeMap<>();
    for (Map.Entry<Integer, BitSet> column : earlier.entrySet()) {
      if (partner[column.getKey()] == NONE) {
        BitSet allowed = allowed(blocks, column.getKey(), column.getValue());
        if (allowed.isEmpty()) {
          return false;
        }
        open.put(column.getKey(), allowed);
      }
    }
    return canDiffer(open) && branch(blocks, open);
  }

  private boolean restCanStay(ColourRefinement blocks, Set<Integer> columns)
      throws Budget.Exhausted {
    ColourRefinement finer = blocks;
    for (int s : columns) {
      if (partner[s] == NONE) {
        if (!finer.allow(s, s, budget)) {
          return false;
        }
        finer = finer.after(s, s, budget);
      }
    }
    return true;
  }

  /** Forced columns come first, then those that must move, each by its number of partners. */
  private int slack(Map.Entry<Integer, BitSet> column) {
    int partners = column.getValue().cardinality();
    return partners > 1 && column.getValue().get(column.getKey())
        ? states.length + partners
        : partners;
  }

  private boolean branch(ColourRefinement blocks, Map<Integer, BitSet> open)
      throws Budget.Exhausted {
    Map.Entry<Integer, BitSet> tightest =
        Collections.min(open.entrySet(), Comparator.comparingInt(this::slack));
    int s = tightest.getKey();
    BitSet allowed = tightest.getValue();
    for (int t :
        IntStream.concat(IntStream.of(s).filter(allowed::get), allowed.stream())
            .distinct()
            .toArray()) {
      partner[s] = t;
      partner[t] = s;
      if (complete(blocks.after(s, t, budget), open)) {
        return true;
      }
      partner[s] = NONE;
      partner[t] = NONE;
    }
    return false;
  }

  private BitSet allowed(ColourRefinement blocks, int s, BitSet before) throws Budget.Exhausted {
    var allowed = new BitSet();
    for (int t = before.nextSetBit(0); t >= 0; t = before.nextSetBit(t + 1)) {
      allowed.set(t, partner[t] == NONE && blocks.allow(s, t, budget));
    }
    return allowed;
  }

  /** Bipartite matching. Without it, one partner too few for n alike states costs n! steps. */
  private boolean canDiffer(Map<Integer, BitSet> open) throws Budget.Exhausted {
    @Nullable BitSet[] holders = new @Nullable BitSet[states.length];
    for (BitSet allowed : open.values()) {
      if (!augment(allowed, holders, new BitSet())) {
        return false;
      }
    }
    return true;
  }

  /** Gives a column one of its allowed partners, and moves that partner's holder on if need be. */
  private boolean augment(BitSet allowed, @Nullable BitSet[] holders, BitSet tried)
      throws Budget.Exhausted {
    budget.spend(allowed.cardinality());
    int free = allowed.stream().filter(t -> holders[t] == null).findFirst().orElse(NONE);
    for (int t = free == NONE ? allowed.nextSetBit(0) : free;
        t >= 0;
        t = allowed.nextSetBit(t + 1)) {
      if (!tried.get(t)) {
        tried.set(t);
        BitSet holder = holders[t];
        if (holder == null || augment(holder, holders, tried)) {
          holders[t] = allowed;
          return true;
        }
      }
    }
    return false;
  }

  private Involution involution() {
    Map<Integer, Integer> swaps = new HashMap<>();
    for (int s = 0; s < states.length; s++) {
      if (partner[s] != NONE && partner[s] != s) {
        swaps.put(states[s], states[partner[s]]);
      }
    }
    return new Involution(swaps);
  }
}
