package org.potentia.model;

import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Names such as {@code agent=(1,2) key=held}, made from the variables when read: a million strings
 * would outweigh the model.
 */
final class SpeltNames extends Names {
  private static final Pattern PLAIN_NAME = Pattern.compile("[a-z]\\w*");

  private final List<Variable> variables;

  /** Ascending: the hash code of each name above, and its state below. */
  private transient volatile long @Nullable [] index;

  SpeltNames(List<Variable> variables) {
    this.variables = List.copyOf(variables);
  }

  @Override
  public String get(int state) {
    var name = new StringBuilder(16 * variables.size());
    for (int v = 0; v < variables.size(); v++) {
      name.append(v == 0 ? "" : " ").append(variables.get(v).name());
      name.append('=').append(variables.get(v).value(state));
    }
    return name.toString();
  }

  @Override
  public int size() {
    return variables.getFirst().stateCount();
  }

  @Override
  int find(String name) {
    long[] sorted = index();
    int found = Arrays.binarySearch(sorted, (long) name.hashCode() << 32);
    return search(name, found < 0 ? -found - 1 : found);
  }

  /** The name's state, among the entries from this one on that have its hash code; or -1. */
  private int search(String name, int from) {
    long[] sorted = index();
    for (int i = from; i < sorted.length && sorted[i] >> 32 == name.hashCode(); i++) {
      if (get((int) sorted[i]).equals(name)) {
        return (int) sorted[i];
      }
    }
    return -1;
  }

  /** Whether these names give such variables, as far as can be told without making them all. */
  boolean surelyGive(List<Variable> others) {
    return variables.equals(others)
        && variables.stream().allMatch(variable -> PLAIN_NAME.matcher(variable.name()).matches())
        && variables.stream()
            .flatMap(variable -> variable.values().stream())
            .noneMatch(
                value ->
                    value.isEmpty()
                        || value.contains("=")
                        || value.contains(" ")
                        || value.endsWith(",")
                        || value.endsWith(";"));
  }

  boolean areDistinct() {
    long[] sorted = index();
    for (int i = 1; i < sorted.length; i++) {
      if (sorted[i] >> 32 == sorted[i - 1] >> 32 && search(get((int) sorted[i - 1]), i) >= 0) {
        return false;
      }
    }
    return true;
  }

  /** {@link String#hashCode} is a polynomial in 31, so a name's follows from those of its parts. */
  private long[] index() {
    long[] sorted = index;
    if (sorted != null) {
      return sorted;
    }
    sorted = new long[size()];
    for (int v = 0; v < variables.size(); v++) {
      Variable variable = variables.get(v);
      int[] hash = new int[variable.values().size()];
      int[] shift = new int[hash.length];
      for (int i = 0; i < hash.length; i++) {
        String part = (v == 0 ? "" : " ") + variable.name() + "=" + variable.values().get(i);
        hash[i] = part.hashCode();
        shift[i] = 1;
        for (int c = 0; c < part.length(); c++) {
          shift[i] *= 31;
        }
      }
      for (int s = 0; s < sorted.length; s++) {
        int i = variable.index(s);
        sorted[s] = (long) ((int) (sorted[s] >> 32) * shift[i] + hash[i]) << 32 | s;
      }
    }
    Arrays.sort(sorted);
    index = sorted;
    return sorted;
  }
}
