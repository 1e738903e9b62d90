package org.potentia.theory.option;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.potentia.internal.exact.ConvexHull;
import org.potentia.internal.exact.RationalFunction;
import org.potentia.internal.exact.RationalVector;
import org.potentia.internal.exact.Separation;

/**
 * Domination among visit distributions whose beliefs share states. The hull's vertices may then
 * change with γ. A function is non-dominated if it is a vertex at one of a few discounts, and
 * dominated if it is one fixed mixture of others at all of them.
 */
final class BeliefDomination {
  private static final List<BigFraction> GAMMAS =
      IntStream.of(50, 90, 10, 99, 1, 70, 30)
          .mapToObj(percent -> BigFraction.of(percent, 100))
          .toList();

  private final List<Map<Integer, RationalFunction>> candidates;
  private final Collection<Map<Integer, RationalFunction>> all;
  private final Domination[] domination;

  /** The candidates, out of all the functions, must hold a best one for every reward and γ. */
  BeliefDomination(
      List<Map<Integer, RationalFunction>> candidates,
      Collection<Map<Integer, RationalFunction>> all) {
    this.candidates = candidates;
    this.all = all;
    domination = new Domination[candidates.size()];
    Arrays.fill(domination, Domination.UNDECIDED);
    markVertices(GAMMAS.getFirst());
    markMixtures();
    for (BigFraction gamma : GAMMAS.subList(1, GAMMAS.size())) {
      if (Arrays.asList(domination).contains(Domination.UNDECIDED)) {
        markVertices(gamma);
      }
    }
  }

  Domination domination(int candidate) {
    return domination[candidate];
  }

  private void markVertices(BigFraction gamma) {
    Function<Map<Integer, RationalFunction>, RationalVector> evaluate =
        function -> Outcome.vector(function, entry -> entry.at(gamma));
    Map<RationalVector, Long> functionsThrough =
        all.stream().collect(Collectors.groupingBy(evaluate, Collectors.counting()));
    List<RationalVector> points = candidates.stream().map(evaluate).toList();
    List<RationalVector> distinct = points.stream().distinct().toList();
    // Functions that cross at a vertex do not strictly beat each other there.
    ConvexHull.vertices(distinct, new BitSet()).stream()
        .mapToObj(distinct::get)
        .filter(vertex -> functionsThrough.getOrDefault(vertex, 0L) == 1)
        .forEach(vertex -> domination[points.indexOf(vertex)] = Domination.NON_DOMINATED);
  }

  /** Takes weights that serve three discounts at once, then checks them for all. */
  private void markMixtures() {
    List<RationalVector> stacks = candidates.stream().map(BeliefDomination::stack).toList();
    for (int i = 0; i < candidates.size(); i++) {
      if (domination[i] != Domination.UNDECIDED) {
        continue;
      }
      RationalVector own = stacks.get(i);
      int[] others = rivals(i);
      List<RationalVector> leads =
          Arrays.stream(others).mapToObj(j -> own.minus(stacks.get(j))).toList();
      if (Separation.of(leads) instanceof Separation.Mixture(RationalVector weights)
          && mixture(weights.moved(k -> others[k])).equals(candidates.get(i))) {
        domination[i] = Domination.DOMINATED;
      }
    }
  }

  /** The other candidates still standing that visit no state but this one's. */
  private int[] rivals(int candidate) {
    return IntStream.range(0, candidates.size())
        .filter(j -> j != candidate && domination[j] != Domination.DOMINATED)
        .filter(j -> candidates.get(candidate).keySet().containsAll(candidates.get(j).keySet()))
        .toArray();
  }

  private static RationalVector stack(Map<Integer, RationalFunction> function) {
    int layers = 3;
    var stack = RationalVector.builder();
    function.forEach(
        (state, entry) -> {
          for (int layer = 0; layer < layers; layer++) {
            stack.add(layers * state + layer, entry.at(GAMMAS.get(layer)));
          }
        });
    return stack.build();
  }

  private Map<Integer, RationalFunction> mixture(RationalVector weights) {
    Map<Integer, RationalFunction> sum = new HashMap<>();
    for (int member : weights.support()) {
      candidates
          .get(member)
          .forEach(
              (state, entry) ->
                  sum.merge(state, entry.times(weights.get(member)), RationalFunction::plus));
    }
    return sum;
  }
}
