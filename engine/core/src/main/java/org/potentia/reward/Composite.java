package org.potentia.reward;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.potentia.model.BadInputException;
import org.potentia.model.Model;

/**
 * A distribution with the clauses of a spec.
 *
 * @param base a {@link Marginal} or a {@link Joint}, for the states that have no override
 * @param groups lists of names that each share a draw
 * @param unequal whether vectors that are the same in every state are left out
 */
record Composite(
    Rewards base, List<Assignment> overrides, List<List<String>> groups, boolean unequal)
    implements Rewards {

  record Assignment(String name, Marginal marginal) implements Serializable {}

  Composite {
    overrides = List.copyOf(overrides);
    groups = List.copyOf(groups);
    if (groups.contains(List.<String>of())) {
      throw new BadInputException("same() names no state; write same(STATE,STATE)");
    }
  }

  static Composite of(Rewards base) {
    if (!(base instanceof Marginal || base instanceof Joint)) {
      throw new BadInputException(base + " takes no overrides, groups or conditions; drop them");
    }
    return new Composite(base, List.of(), List.of(), false);
  }

  @Override
  public Rewards with(String name, Marginal marginal) {
    return new Composite(base, plus(overrides, new Assignment(name, marginal)), groups, unequal);
  }

  @Override
  public Rewards sharing(List<String> names) {
    return new Composite(base, overrides, plus(groups, List.copyOf(names)), unequal);
  }

  @Override
  public Rewards notAllEqual() {
    return new Composite(base, overrides, groups, true);
  }

  @Override
  public RewardSampler on(Model model) {
    try {
      return new SamplerBuilder(this, model).sampler();
    } catch (BadInputException e) {
      throw e.at("--rewards");
    }
  }

  @Override
  public String toString() {
    var spec = new StringJoiner(";").add(base.toString());
    for (Assignment override : overrides) {
      spec.add(Specs.quote(override.name()) + "=" + override.marginal());
    }
    for (List<String> group : groups) {
      List<String> names = group.stream().map(Specs::quote).toList();
      spec.add(Specs.SAME + "(" + String.join(",", names) + ")");
    }
    return (unequal ? spec.add(Specs.NOT_ALL_EQUAL) : spec).toString();
  }

  private static <T> List<T> plus(List<T> list, T item) {
    var longer = new ArrayList<>(list);
    longer.add(item);
    return longer;
  }
}
