package org.potentia.reward;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.potentia.internal.reward.LinearMap;
import org.potentia.model.BadInputException;
import org.potentia.model.Model;

/**
 * Applies a {@link Composite} to a model: sorts the states into the {@link ComponentSampler}s that
 * draw them.
 */
final class SamplerBuilder {
  private final Composite spec;
  private final Model model;
  private final Rewards[] byState;

  /** The first state of each state's group, which draws for all; or -1 for one in no group. */
  private final int[] leaders;

  SamplerBuilder(Composite spec, Model model) {
    this.spec = spec;
    this.model = model;
    this.byState = new Rewards[model.mdp().stateCount()];
    this.leaders = new int[byState.length];
    Arrays.fill(byState, spec.base());
    Arrays.fill(leaders, -1);
    for (Composite.Assignment override : spec.overrides()) {
      for (int state : model.states(override.name())) {
        byState[state] = override.marginal();
      }
    }
    for (List<String> group : spec.groups()) {
      join(group);
    }
  }

  RewardSampler sampler() {
    Map<Rewards, IntArrayList> drawn = new LinkedHashMap<>();
    var sharing = new LinearMap();
    for (int state = 0; state < byState.length; state++) {
      int leader = leaders[state] < 0 ? state : leaders[state];
      sharing.term(leader, 1).endRow();
      if (leader == state) {
        drawn.computeIfAbsent(byState[state], _ -> new IntArrayList()).add(state);
      }
    }
    List<ComponentSampler> parts = new ArrayList<>();
    for (Map.Entry<Rewards, IntArrayList> entry : drawn.entrySet()) {
      int[] states = entry.getValue().toIntArray();
      parts.add(
          entry.getKey() instanceof Joint joint
              ? joint.part(model, states)
              : new Independent((Marginal) entry.getKey(), states));
    }
    return new DrawnSampler(
        spec.unequal() ? NonConstantBernoulli.condition(parts) : parts, sharing, byState.length);
  }

  private void join(List<String> group) {
    int[] members =
        group.stream()
            .flatMapToInt(name -> Arrays.stream(model.states(name)))
            .sorted()
            .distinct()
            .toArray();
    for (int state : members) {
      String name = model.mdp().stateName(state);
      if (leaders[state] >= 0) {
        throw new BadInputException("'" + name + "' is in two groups; join them into one");
      }
      if (!byState[state].equals(byState[members[0]])) {
        throw new BadInputException(
            "'%s' has %s and '%s' has %s, so they cannot share a draw; override them alike"
                .formatted(
                    model.mdp().stateName(members[0]), byState[members[0]], name, byState[state]));
      }
      leaders[state] = members[0];
    }
  }
}
