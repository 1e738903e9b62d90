package org.potentia.reward;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.potentia.internal.model.Picks;
import org.potentia.internal.reward.LinearMap;
import org.potentia.internal.reward.component.ComponentSampler;
import org.potentia.internal.reward.component.DrawnSampler;
import org.potentia.internal.reward.component.NonConstantBernoulli;
import org.potentia.model.BadInputException;
import org.potentia.model.Grid;
import org.potentia.model.Model;

/**
 * Applies a {@link Composite} to a model: sorts the states into the {@link ComponentSampler}s that
 * draw them.
 */
final class SamplerBuilder {
  private final Composite spec;
  private final Model model;

  /** By state, the place of its override in the spec, or -1. */
  private final int[] overrides;

  /** The first state of each state's group, which draws for all; or -1 for one in no group. */
  private final int[] leaders;

  SamplerBuilder(Composite spec, Model model) {
    this.spec = spec;
    this.model = model;
    this.overrides = new int[model.mdp().stateCount()];
    Arrays.fill(overrides, -1);
    this.leaders = overrides.clone();
    for (int override = 0; override < spec.overrides().size(); override++) {
      for (int state : states(spec.overrides().get(override).name())) {
        overrides[state] = override;
      }
    }
    for (List<String> group : spec.groups()) {
      join(group);
    }
  }

  RewardSampler sampler() {
    if (!spec.terms().isEmpty()) {
      return new FeatureMapBuilder(spec, model, overrides, leaders).sampler();
    }
    Map<Rewards, IntArrayList> drawn = new LinkedHashMap<>();
    var sharing = new LinearMap();
    for (int state = 0; state < overrides.length; state++) {
      int leader = leaders[state] < 0 ? state : leaders[state];
      if (!spec.groups().isEmpty()) {
        sharing.term(leader, 1).endRow();
      }
      if (leader == state) {
        drawn.computeIfAbsent(distribution(state), _ -> new IntArrayList()).add(state);
      }
    }
    List<ComponentSampler> parts = new ArrayList<>();
    for (Map.Entry<Rewards, IntArrayList> entry : drawn.entrySet()) {
      parts.add(
          part(entry.getKey(), model.grid(), entry.getValue().toIntArray(), overrides.length));
    }
    return new DrawnSampler(
        spec.unequal() ? NonConstantBernoulli.condition(parts) : parts, sharing, overrides.length);
  }

  /** See {@link Joint#part}. */
  static ComponentSampler part(
      Rewards distribution, @Nullable Grid grid, int[] states, int firstExtra) {
    return distribution instanceof Joint joint
        ? joint.part(grid, states, firstExtra)
        : ((Marginal) distribution).part(states);
  }

  /**
   * A label may be empty, as PRISM's deadlock mostly is. Any other empty condition is a mistake.
   */
  private int[] states(String condition) {
    return model.labels().containsKey(condition)
        ? model.states(condition)
        : Picks.some(model, condition);
  }

  private Rewards distribution(int state) {
    return spec.distribution(overrides[state]);
  }

  private void join(List<String> group) {
    int[] members =
        group.stream()
            .flatMapToInt(name -> Arrays.stream(states(name)))
            .sorted()
            .distinct()
            .toArray();
    for (int state : members) {
      String name = model.mdp().stateName(state);
      if (leaders[state] >= 0) {
        throw new BadInputException("'" + name + "' is in two groups; join them into one");
      }
      if (!distribution(state).equals(distribution(members[0]))) {
        throw new BadInputException(
            "'%s' has %s and '%s' has %s, so they cannot share a draw; override them alike"
                .formatted(
                    model.mdp().stateName(members[0]),
                    distribution(members[0]),
                    name,
                    distribution(state)));
      }
      leaders[state] = members[0];
    }
  }
}
