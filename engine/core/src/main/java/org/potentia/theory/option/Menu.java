package org.potentia.theory.option;

import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * All that can be had from one start, F(s) or RSD(s), or a part of it.
 *
 * @param recurrent whether the members are recurrent state distributions
 * @param members distinct, in the order of their labels
 * @param seriesLength two members' values that agree in this many terms of a series agree at all γ
 */
public record Menu(boolean recurrent, List<Outcome> members, int seriesLength) {
  public int size() {
    return members.size();
  }

  public Menu where(Predicate<Outcome> test) {
    return new Menu(recurrent, members.stream().filter(test).toList(), seriesLength);
  }

  public Menu without(Menu other) {
    Set<Outcome> gone = Set.copyOf(other.members);
    return where(outcome -> !gone.contains(outcome));
  }

  /** The restriction to policies that begin with an action. */
  public Menu after(String action) {
    return where(outcome -> outcome.actions().contains(action));
  }

  public Menu nonDominated() {
    return where(Outcome::isNonDominated);
  }

  /** The members that are not proven dominated. One of them is best for each reward and γ. */
  public Menu contenders() {
    return where(outcome -> outcome.domination() != Domination.DOMINATED);
  }

  public List<String> labels() {
    return members.stream().map(Outcome::label).toList();
  }

  /** Such as <code>{d1,d3}</code>. */
  @Override
  public String toString() {
    return "{" + String.join(",", labels()) + "}";
  }
}
