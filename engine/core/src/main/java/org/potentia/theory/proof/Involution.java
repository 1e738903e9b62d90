package org.potentia.theory.proof;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Disjoint swaps of states.
 *
 * @param partners for each state that moves, where it goes
 */
public record Involution(Map<Integer, Integer> partners) {
  public static final Involution IDENTITY = new Involution(Map.of());

  /** Checks that the map is its own inverse. */
  public Involution {
    partners = Map.copyOf(partners);
    for (Map.Entry<Integer, Integer> swap : partners.entrySet()) {
      if (swap.getKey().equals(swap.getValue())
          || !swap.getKey().equals(partners.get(swap.getValue()))) {
        throw new IllegalArgumentException("not a set of disjoint swaps: " + partners);
      }
    }
  }

  public int apply(int state) {
    return partners.getOrDefault(state, state);
  }

  /** Moves each entry of a sparse vector to its state's partner. */
  public <T> Map<Integer, T> apply(Map<Integer, T> vector) {
    return vector.entrySet().stream()
        .collect(Collectors.toMap(entry -> apply(entry.getKey()), Map.Entry::getValue));
  }

  /** The swaps as pairs of names, in the states' order. */
  public List<List<String>> pairs(List<String> stateNames) {
    return partners.keySet().stream()
        .filter(state -> state < apply(state))
        .sorted()
        .map(state -> List.of(stateNames.get(state), stateNames.get(apply(state))))
        .toList();
  }

  /** Such as {@code (a b)(c d)}, or {@code identity}. */
  public String text(List<String> stateNames) {
    return partners.isEmpty()
        ? "identity"
        : pairs(stateNames).stream()
            .map(pair -> "(" + String.join(separator(pair), pair) + ")")
            .collect(Collectors.joining());
  }

  /** A space cannot part names that have spaces, as a world's do. */
  private static String separator(List<String> pair) {
    return pair.stream().anyMatch(name -> name.contains(" ")) ? " <-> " : " ";
  }
}
