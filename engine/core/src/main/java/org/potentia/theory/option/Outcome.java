package org.potentia.theory.option;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.commons.numbers.fraction.BigFraction;
import org.potentia.internal.exact.RationalFunction;
import org.potentia.internal.exact.RationalVector;

/**
 * A visit distribution, or a recurrent state distribution, whose entries are constants. Members
 * with an {@code internal} type in their signature are for the engine's own use.
 *
 * @param label such as {@code f3} or {@code d1}
 * @param entries those that are not zero, by state
 * @param actions the first actions of the policies that give it
 * @param domination its standing in the whole of F(s) or RSD(s)
 */
public record Outcome(
    String label,
    Map<Integer, RationalFunction> entries,
    List<String> actions,
    Domination domination) {

  public boolean isNonDominated() {
    return domination == Domination.NON_DOMINATED;
  }

  /** Whether all of the weight lies on one state. */
  public boolean isUnit() {
    return entries.size() == 1;
  }

  /** The vector of some number that each entry gives, such as its value at one γ. */
  public RationalVector vector(Function<RationalFunction, BigFraction> number) {
    return vector(entries, number);
  }

  static RationalVector vector(
      Map<Integer, RationalFunction> entries, Function<RationalFunction, BigFraction> number) {
    var vector = RationalVector.builder();
    entries.forEach((state, entry) -> vector.add(state, number.apply(entry)));
    return vector.build();
  }

  /** The entries, in the order in which their states can first be visited. */
  public List<Map.Entry<Integer, RationalFunction>> terms() {
    return entries.entrySet().stream()
        .sorted(
            Comparator.<Map.Entry<Integer, RationalFunction>>comparingInt(
                    term -> term.getValue().order())
                .thenComparing(Map.Entry::getKey))
        .toList();
  }

  /** Such as {@code e[star] + γ/(1 - γ) e[empty]}, where e is a state's unit vector. */
  public String formula(List<String> stateNames) {
    return terms().stream()
        .map(
            term -> {
              String weight = term.getValue().toString();
              return (weight.equals("1") ? "" : weight + " ")
                  + "e["
                  + stateNames.get(term.getKey())
                  + "]";
            })
        .collect(Collectors.joining(" + "));
  }
}
