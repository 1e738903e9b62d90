package org.potentia.theory.option;

import it.unimi.dsi.fastutil.ints.IntArraySet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;
import org.potentia.internal.exact.ConvexHull;
import org.potentia.internal.exact.Polynomial;
import org.potentia.internal.exact.RationalFunction;
import org.potentia.internal.exact.RationalVector;
import org.potentia.internal.theory.option.DecisionProcess;

/** Solves every policy from a start, pools equal outcomes, and marks the dominated ones. */
final class Enumeration {
  private final DecisionProcess process;
  private final int start;
  private final boolean disjoint;
  private final Map<Map<Integer, RationalFunction>, Pool> visits = new LinkedHashMap<>();
  private final Map<Map<Integer, RationalFunction>, Pool> limits = new LinkedHashMap<>();

  // Policies share most of their entries.
  private final Map<List<Polynomial>, RationalFunction> reduced = new HashMap<>();
  private final Map<RationalFunction, RationalFunction> averages = new HashMap<>();

  private int longest;

  /** The policies that give one outcome. */
  private static final class Pool {
    final Map<Integer, RationalFunction> entries;
    final IntSet firstChoices = new IntArraySet();

    /** One of them that is strictly optimal for some reward on nodes. */
    @Nullable Policy greedy;

    Domination domination = Domination.DOMINATED;

    Pool(Map<Integer, RationalFunction> entries) {
      this.entries = entries;
    }

    void add(Policy policy, boolean isGreedy) {
      firstChoices.add(policy.choice(0));
      greedy = isGreedy ? policy : greedy;
    }
  }

  Enumeration(DecisionProcess process, int start) {
    this.process = process;
    this.start = start;
    var policies = new Policies(process, start);
    this.disjoint = process.areDisjoint(process.reach(start));
    var greedy = new GreedyTest(process, policies);
    for (Policy policy : policies.all()) {
      Map<Integer, RationalFunction> entries = policy.visitDistribution(this::reduce);
      boolean isGreedy = greedy.passes(policy);
      visits.computeIfAbsent(entries, Pool::new).add(policy, isGreedy);
      limits.computeIfAbsent(longRunAverage(entries), Pool::new).add(policy, isGreedy);
      longest = Math.max(longest, policy.size());
    }
  }

  Options options() {
    markVisitDistributions();
    markRecurrent();
    // A difference of two values is a polynomial of degree below 2n, over the two determinants.
    return new Options(
        process,
        start,
        new Menu(false, outcomes("f", visits), 2 * longest + 1),
        new Menu(true, outcomes("d", limits), 1));
  }

  private RationalFunction reduce(Polynomial numerator, Polynomial denominator) {
    return reduced.computeIfAbsent(
        List.of(numerator, denominator), _ -> RationalFunction.of(numerator, denominator));
  }

  private Map<Integer, RationalFunction> longRunAverage(Map<Integer, RationalFunction> entries) {
    Map<Integer, RationalFunction> limit = new HashMap<>(entries);
    limit.replaceAll(
        (_, entry) ->
            averages.computeIfAbsent(
                entry, _ -> RationalFunction.constant(entry.longRunAverage())));
    limit.values().removeIf(RationalFunction.ZERO::equals);
    return Map.copyOf(limit);
  }

  private void markVisitDistributions() {
    List<Pool> candidates = candidates(visits);
    if (disjoint) {
      candidates.forEach(pool -> pool.domination = Domination.NON_DOMINATED);
      return;
    }
    var beliefs =
        new BeliefDomination(
            candidates.stream().map(pool -> pool.entries).toList(), visits.keySet());
    for (int i = 0; i < candidates.size(); i++) {
      candidates.get(i).domination = beliefs.domination(i);
    }
  }

  /**
   * A greedy policy's only recurrent class needs no linear program: the reward that makes the
   * policy greedy, lowered off the class, makes it strictly best.
   */
  private void markRecurrent() {
    List<Pool> candidates = candidates(limits);
    var known = new BitSet();
    for (int i = 0; i < candidates.size(); i++) {
      Policy greedy = candidates.get(i).greedy;
      known.set(i, disjoint && greedy != null && greedy.isUnichain());
    }
    List<RationalVector> points =
        candidates.stream()
            .map(pool -> Outcome.vector(pool.entries, entry -> entry.at(BigFraction.ONE)))
            .toList();
    ConvexHull.vertices(points, known).stream()
        .forEach(i -> candidates.get(i).domination = Domination.NON_DOMINATED);
  }

  /** A reward on states is also one on nodes, so only greedy policies can give vertices. */
  private static List<Pool> candidates(Map<?, Pool> pools) {
    return pools.values().stream().filter(pool -> pool.greedy != null).toList();
  }

  private List<Outcome> outcomes(String prefix, Map<?, Pool> pools) {
    Map<IntSet, List<String>> actions = new HashMap<>();
    List<Outcome> outcomes = new ArrayList<>();
    for (Pool pool : pools.values()) {
      outcomes.add(
          new Outcome(
              prefix + (outcomes.size() + 1),
              pool.entries,
              actions.computeIfAbsent(pool.firstChoices, this::equivalentActions),
              pool.domination));
    }
    return List.copyOf(outcomes);
  }

  private List<String> equivalentActions(IntSet firstChoices) {
    return process
        .choices(start)
        .filter(
            choice -> firstChoices.intStream().anyMatch(first -> process.equivalent(choice, first)))
        .mapToObj(process.graph()::actionName)
        .toList();
  }
}
